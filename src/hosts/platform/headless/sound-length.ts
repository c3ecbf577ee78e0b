// A page has a decoder to tell it a sound's length. Headless, Mediabunny finds the span of the file's packets, and the
// functions here read the few fields that it passes over.
import {
  ADTS,
  BufferSource,
  EncodedPacketSink,
  FLAC,
  Input,
  type InputAudioTrack,
  MATROSKA,
  MP3,
  MP4,
  OGG,
  QTFF,
  WAVE,
  WEBM,
} from 'mediabunny'

/** Samples by which every MP3 decoder's output lags. */
const MP3_DECODER_DELAY = 529
const OPUS_RATE = 48_000

/** Finds fields by the text before them. */
class Fields extends DataView<ArrayBuffer> {
  /** One character for each byte. */
  readonly text = new TextDecoder('latin1').decode(this)
}

/** A compressed WAV, such as ADPCM, states how many samples it has. */
function compressedWavLength(fields: Fields): number {
  const [format, fact] = ['fmt ', 'fact'].map((chunk) => fields.text.indexOf(chunk))
  return fact < 0 ? NaN : fields.getUint32(fact + 8, true) / fields.getUint32(format + 12, true)
}

/** The samples that fill an MP3's last frame, by its LAME tag. */
function mp3Padding(fields: Fields): number {
  const tag = /(?:Xing|Info).{4,116}?(?:LAME|Lav[cf]).{18}/s.exec(fields.text)
  return tag ? Math.max(0, (fields.getUint16(tag.index + tag[0].length) & 0xfff) - MP3_DECODER_DELAY) : 0
}

/** The last page says where in its last packet the sound ends. A piece of a longer stream starts after 0. */
async function oggLength(fields: Fields, track: InputAudioTrack): Promise<number> {
  const lastSample = Number(fields.getBigInt64(fields.text.lastIndexOf('OggS\0') + 6, true))
  const first = (await new EncodedPacketSink(track).getFirstPacket())!
  // Vorbis gets no sound from its first packet. Opus states its lead-in, and counts it in its pages.
  if ((await track.getCodec()) === 'vorbis') {
    return lastSample / (await track.getSampleRate()) - Math.max(0, first.timestamp + first.duration)
  }
  const leadIn = fields.getUint16(fields.text.indexOf('OpusHead') + 10, true) / OPUS_RATE
  return lastSample / OPUS_RATE - leadIn - Math.max(0, first.timestamp + leadIn)
}

async function measure(input: Input, fields: Fields): Promise<number> {
  const format = await input.getFormat()
  const track = await input.getPrimaryAudioTrack().catch((error: unknown) => {
    if (format !== WAVE) throw error
  })
  if (!track) return compressedWavLength(fields)
  if (format === OGG) return oggLength(fields, track)
  // An encoder's lead-in lies before 0.
  const start = Math.max(0, await track.getFirstTimestamp())
  // Matroska's packets have no exact lengths.
  const stated = format === WEBM || format === MATROSKA ? await track.getDurationFromMetadata() : null
  const end = stated ?? (await track.computeDuration())
  return end - start - (format === MP3 ? mp3Padding(fields) / (await track.getSampleRate()) : 0)
}

/** The seconds of sound that a decoder would get from a file. Rejects if the file does not tell. */
export async function lengthOf(bytes: Uint8Array<ArrayBuffer>): Promise<number> {
  const formats = [WAVE, OGG, FLAC, MP4, QTFF, WEBM, MATROSKA, MP3, ADTS]
  const input = new Input({ source: new BufferSource(bytes), formats })
  const seconds = await measure(input, new Fields(bytes.buffer, bytes.byteOffset, bytes.length)).catch(() => NaN)
  if (seconds > 0 && seconds < Infinity) return seconds
  throw new Error('It is not a whole WAV, Ogg, MP3, M4A, WebM or FLAC file. If it plays, give it a duration option.')
}
