// Reads a sound's length from its headers, with no decoder. Each reader gives seconds.

function hasText(view: DataView, at: number, text: string): boolean {
  if (at + text.length > view.byteLength) return false
  for (let i = 0; i < text.length; i++) if (view.getUint8(at + i) !== text.charCodeAt(i)) return false
  return true
}

function wav(view: DataView): number {
  let bytesPerSecond = NaN
  for (let at = 12; ;) {
    const size = view.getUint32(at + 4, true)
    if (hasText(view, at, 'fmt ')) bytesPerSecond = view.getUint32(at + 16, true)
    // A recorder that cannot seek back leaves the size too large.
    if (hasText(view, at, 'data')) return Math.min(size, view.byteLength - at - 8) / bytesPerSecond
    at += 8 + size + (size & 1)
  }
}

function ogg(view: DataView): number {
  let samples = 0
  for (let at = 0; hasText(view, at, 'OggS');) {
    samples = Math.max(samples, Number(view.getBigInt64(at + 6, true)))
    const sizes = at + 27
    const segments = view.getUint8(at + 26)
    at = sizes + segments
    for (let i = 0; i < segments; i++) at += view.getUint8(sizes + i)
  }
  const head = 27 + view.getUint8(26)
  if (hasText(view, head, 'OpusHead')) return (samples - view.getUint16(head + 10, true)) / 48_000
  return hasText(view, head + 1, 'vorbis') ? samples / view.getUint32(head + 12, true) : NaN
}

function flac(view: DataView): number {
  const fields = view.getBigUint64(18)
  return Number(BigInt.asUintN(36, fields)) / Number(fields >> 44n)
}

function mp4(view: DataView): number {
  let at = 0
  while (!hasText(view, at + 4, 'mvhd')) at += hasText(view, at + 4, 'moov') ? 8 : Math.max(8, view.getUint32(at))
  if (view.getUint8(at + 8) === 0) return view.getUint32(at + 24) / view.getUint32(at + 20)
  return Number(view.getBigUint64(at + 32)) / view.getUint32(at + 28)
}

function webm(view: DataView): number {
  const [SEGMENT, INFO, TICK, DURATION] = [0x18538067, 0x1549a966, 0x2ad7b1, 0x4489]
  let at = 0
  const integer = (length: number, value = 0): number =>
    length ? integer(length - 1, value * 256 + view.getUint8(at++)) : value
  // The leading zeros of an id or a size count its further bytes.
  const furtherBytes = (): number => Math.clz32(view.getUint8(at)) - 24
  let nanosecondsPerTick = 1e6
  let ticks = NaN
  for (let end = view.byteLength; at < end;) {
    const id = integer(furtherBytes() + 1)
    const further = furtherBytes()
    const size = integer(further, view.getUint8(at++) & (0x7f >> further))
    if (id === INFO) end = at + size
    if (id === DURATION) ticks = size === 4 ? view.getFloat32(at) : view.getFloat64(at)
    if (id === TICK) nanosecondsPerTick = integer(Math.min(size, 8))
    else if (id !== SEGMENT && id !== INFO) at += size
  }
  return (ticks * nanosecondsPerTick) / 1e9
}

const MPEG1_KILOBITS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320]
const MPEG2_KILOBITS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160]
const MPEG1_RATES = [44_100, 48_000, 32_000]
/** By the header's version bits: MPEG 2.5, none, 2 and 1. */
const RATE_DIVISORS = [4, NaN, 2, 1]

function mp3(view: DataView): number {
  let at = 0
  while (hasText(view, at, 'ID3')) at += 10 + [6, 7, 8, 9].reduce((size, i) => size * 128 + view.getUint8(at + i), 0)
  while (view.getUint8(at) === 0) at++
  let seconds = 0
  while (at + 4 <= view.byteLength) {
    const header = view.getUint32(at)
    const version = (header >> 19) & 3
    const rate = MPEG1_RATES[(header >> 10) & 3] / RATE_DIVISORS[version]
    const kilobits = (version === 3 ? MPEG1_KILOBITS : MPEG2_KILOBITS)[(header >> 12) & 15]
    const isLayer3 = header >>> 21 === 0x7ff && ((header >> 17) & 3) === 1
    if (!isLayer3 || !rate || !kilobits) break
    const samples = version === 3 ? 1152 : 576
    seconds += samples / rate
    at += Math.floor((samples * kilobits * 125) / rate) + ((header >> 9) & 1)
  }
  return seconds
}

function read(view: DataView): number {
  if (hasText(view, 0, 'RIFF')) return wav(view)
  if (hasText(view, 0, 'OggS')) return ogg(view)
  if (hasText(view, 0, 'fLaC')) return flac(view)
  if (hasText(view, 4, 'ftyp')) return mp4(view)
  return hasText(view, 0, '\x1aE\xdf\xa3') ? webm(view) : mp3(view)
}

/** The length of a WAV, Ogg, FLAC, M4A, WebM or MP3 file. Throws if the file does not tell. */
export function durationOf(bytes: Uint8Array): number {
  try {
    const seconds = read(new DataView(bytes.buffer, bytes.byteOffset, bytes.length))
    if (seconds > 0 && seconds < Infinity) return seconds
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
  }
  throw new Error(
    'It is not a WAV, Ogg, MP3, M4A, WebM or FLAC file that states its length. If it plays, give it a duration option.',
  )
}
