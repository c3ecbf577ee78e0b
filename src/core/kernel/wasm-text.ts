// Bytes as printable ASCII: one character for a small byte, as most in wasm are, and two for a large one. Equal bytes
// stay equal text, so this gzips to within 5% of the bytes themselves, where base64 loses a quarter and hex a tenth.

/** The characters from '#' to '~' stand for a byte's remainder. The space and '!' before one give the quotient. */
const FIRST_DIGIT = 35
const DIGITS = 92
const PREFIX_BASE = 31

export function textOfBytes(bytes: Uint8Array): string {
  const codesOf = (byte: number): number[] =>
    byte < DIGITS ? [FIRST_DIGIT + byte] : [PREFIX_BASE + Math.floor(byte / DIGITS), FIRST_DIGIT + (byte % DIGITS)]
  return Array.from(bytes, (byte) => String.fromCharCode(...codesOf(byte))).join('')
}

export function bytesOfText(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length)
  let length = 0
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code < FIRST_DIGIT) bytes[length] = (code - PREFIX_BASE) * DIGITS
    else bytes[length++] += code - FIRST_DIGIT
  }
  return bytes.subarray(0, length)
}
