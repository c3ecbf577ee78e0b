// All that differs between the two builds. The JS build points these two lines at `./js`.
export * from './wasm/memory'
export * from './wasm/leaves'
