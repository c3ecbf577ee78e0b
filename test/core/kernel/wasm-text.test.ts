import { expect, test } from 'vitest'
import { bytesOfText, textOfBytes } from '../../../src/core/kernel/wasm-text.ts'

test('every byte comes back from text that is printable ASCII', () => {
  const bytes = Uint8Array.from({ length: 512 }, (_, i) => (i * 37) % 256)
  expect(textOfBytes(bytes)).toMatch(/^[ -~]+$/)
  expect(bytesOfText(textOfBytes(bytes))).toEqual(bytes)
})
