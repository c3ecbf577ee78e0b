// `../wasm/integers.ts` documents this.
export const wrappingProduct = (a: i32, b: i32): i32 => Math.imul(a, b)
