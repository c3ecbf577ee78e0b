// `../wasm/integers.ts` documents these.
export const wrappingProduct = (a: i32, b: i32): i32 => Math.imul(a, b)
export const lowBits = (whole: f64): i32 => whole | 0
