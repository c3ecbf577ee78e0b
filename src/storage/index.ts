export interface StorageOptions {}
