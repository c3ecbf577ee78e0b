// All that differs between the two builds. The JS build points these lines at `./js`.
export * from './wasm/blocks'
export * from './wasm/bones'
export * from './wasm/integers'
export * from './wasm/keys'
export * from './wasm/leaves'
export * from './wasm/memory'
export * from './wasm/pushes'
export * from './wasm/trig'
