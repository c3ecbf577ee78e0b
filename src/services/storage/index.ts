export { memoryStorage, type StorageBackend } from './backend.ts'
export type { GameStorage, StorageKey, StorageOptions, StorageRegistry, StorageValue } from './game-storage.ts'
