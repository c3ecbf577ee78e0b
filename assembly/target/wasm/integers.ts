/** The low 32 bits of a product. */
export function wrappingProduct(a: i32, b: i32): i32 {
  return a * b
}
