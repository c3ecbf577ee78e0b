/** A mono 16-bit WAV file of a 400 Hz sine wave, whose peak is 0.5. */
export function toneBytes(seconds, rate = 8000) {
  const samples = Int16Array.from({ length: seconds * rate }, (_, i) => Math.sin((i / rate) * 800 * Math.PI) * 16384)
  const header = Buffer.from('RIFF....WAVEfmt ....................data....')
  const fields = { 4: 36 + samples.byteLength, 16: 16, 20: 0x10001, 24: rate, 28: rate * 2, 32: 0x100002 }
  for (const [at, value] of Object.entries({ ...fields, 40: samples.byteLength })) header.writeUInt32LE(value, +at)
  return Buffer.concat([header, Buffer.from(samples.buffer)])
}

export const toneUrl = (seconds) => `data:audio/wav;base64,${toneBytes(seconds).toString('base64')}`

/** The seconds of tone that ffmpeg encoded into each of ./files, with the padding of those that cannot mark it. */
export const LENGTHS = {
  'aac.m4a': 0.5,
  'id3.flac': 0.5,
  'ima-adpcm.wav': 0.51,
  'late-opus.ogg': 0.5,
  'late-vorbis.ogg': 0.5,
  'mpeg2.mp3': 0.5,
  'ms-adpcm.wav': 0.509,
  'opus.ogg': 0.5,
  'opus.webm': 0.5,
  'short.mp3': 0.05,
  'untagged.mp3': 0.5486,
  'vbr.mp3': 0.5,
  'vorbis.ogg': 0.5,
}
