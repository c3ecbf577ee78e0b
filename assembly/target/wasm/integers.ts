/** The low 32 bits of a product. */
export function wrappingProduct(a: i32, b: i32): i32 {
  return a * b
}

/** Adding this leaves a whole number in the low bits of a double. */
export const TO_LOW_BITS = 6755399441055744.0

/** The low 32 bits of a whole number that is within 2^51 of zero. It is cheaper than `toInt`, which checks its range. */
export function lowBits(whole: f64): i32 {
  return i32(reinterpret<i64>(whole + TO_LOW_BITS))
}
