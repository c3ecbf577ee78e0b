import fc from 'fast-check'
import { expect, test } from 'vitest'
import { durationOf } from '../../src/audio/duration.ts'
import { toneBytes } from './tone.ts'

/** Joins text, lists of bytes, and numbers that stand for so many zeros. */
const bytes = (...parts) =>
  Buffer.concat(parts.map((part) => (typeof part === 'number' ? Buffer.alloc(part) : Buffer.from(part, 'latin1'))))
const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex')
const oggPage = (samples, body) => bytes('OggS', 2, le64(samples), 12, [1, body.length], body)
const le64 = (value) => new Uint8Array(BigInt64Array.of(value).buffer)
const mp3Frame = bytes(hex('fffb9400'), 380)

const FILES = {
  wav: toneBytes(1.5),
  vorbis: bytes(oggPage(0n, bytes('\x01vorbis', 5, hex('401f0000'))), oggPage(12_000n, 'a'), oggPage(-1n, 'b')),
  opus: bytes(oggPage(0n, bytes('OpusHead', 2, hex('3801'))), oggPage(72_312n, 'a')),
  flac: bytes('fLaC', 14, hex('01f400f0 00002ee0')),
  m4a: bytes(
    hex('0000000c'),
    'ftypM4A ',
    hex('00000024'),
    'moov',
    hex('0000001c'),
    'mvhd',
    12,
    hex('000003e8 000005dc'),
  ),
  webm: hex('1a45dfa3 80 18538067 01ffffffffffffff 1549a966 8e 2ad7b1 83 0f4240 4489 84 44bb8000'),
}

test.each(Object.keys(FILES))('reads the length of %s', (name) => {
  expect(durationOf(FILES[name])).toBe(1.5)
})

test('counts the frames of an MP3 between its tags', () => {
  expect(durationOf(bytes('ID3', 5, [1, 2], 'x'.repeat(130), mp3Frame, mp3Frame, 'TAG!'))).toBe(0.048)
})

test('a cut or damaged file gives a length or a plain error', () => {
  const file = fc.constantFrom(...Object.values(FILES), mp3Frame)
  const property = fc.property(file, fc.nat(99), fc.nat(60), fc.nat(255), (whole, length, at, byte) => {
    const damaged = Uint8Array.from(whole.subarray(0, length))
    damaged[at] = byte
    let outcome
    try {
      outcome = durationOf(damaged) > 0
    } catch (error) {
      outcome = error.message.includes('states its length')
    }
    expect(outcome).toBe(true)
  })
  fc.assert(property, { seed: 1, numRuns: 2000 })
})
