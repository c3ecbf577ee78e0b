export interface InputOptions {}
