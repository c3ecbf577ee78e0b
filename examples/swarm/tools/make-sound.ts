// Synthesizes public/sound. Run it with: npx tsx examples/swarm/tools/make-sound.ts
import { writeFileSync } from 'node:fs'
import { clamp, Random, TAU } from 'ironbark'

const RATE = 11025

/** From a position in cycles to a level from -1 to 1. */
type Wave = (cycles: number) => number
/** Pitches are MIDI notes, and times are seconds. */
interface Note {
  wave: Wave
  pitch: number
  slide?: number
  start?: number
  length: number
  volume: number
}

const dice = new Random(1)
const sine: Wave = (cycles) => Math.sin(cycles * TAU)
const bell: Wave = (cycles) => 0.8 * sine(cycles) + 0.2 * sine(cycles * 3)
const reed: Wave = (cycles) =>
  0.6 * sine(cycles) + 0.3 * sine(cycles * 2) + 0.2 * sine(cycles * 3) + 0.1 * sine(cycles * 5)
const noise: Wave = () => dice.range(-1, 1)

/** Notes that run past the end wrap round to the start, so that music loops without a seam. */
function save(
  name: string,
  notes: Note[],
  seconds = Math.max(...notes.map(({ start = 0, length }) => start + length)),
) {
  const mix = new Float32Array(Math.round(seconds * RATE))
  for (const { wave, pitch, slide = 0, start = 0, length, volume } of notes) {
    for (let i = 0, cycles = 0; i < length * RATE; i++) {
      const part = i / (length * RATE)
      cycles += (440 * 2 ** ((pitch + slide * part - 69) / 12)) / RATE
      mix[(Math.round(start * RATE) + i) % mix.length] += wave(cycles) * volume * Math.min(1, i / 30) * (1 - part) ** 2
    }
  }
  const samples = Buffer.from(Int16Array.from(mix, (level) => clamp(level, -1, 1) * 32767).buffer)
  const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer)
  const [monoPcm, twoByteSamples] = [0x0001_0001, 0x0010_0002]
  const header = [
    [Buffer.from('RIFF'), words(36 + samples.length), Buffer.from('WAVE')],
    [Buffer.from('fmt '), words(16, monoPcm, RATE, RATE * 2, twoByteSamples)],
    [Buffer.from('data'), words(samples.length)],
  ]
  writeFileSync(new URL(`../public/sound/${name}.wav`, import.meta.url), Buffer.concat([...header.flat(), samples]))
}

const run = (wave: Wave, pitches: number[], gap: number, length: number): Note[] =>
  pitches.map((pitch, index) => ({ wave, pitch, start: index * gap, length, volume: 0.3 }))

save('shot', [{ wave: bell, pitch: 86, slide: -16, length: 0.09, volume: 0.14 }])
save('pop', [
  { wave: sine, pitch: 62, slide: -20, length: 0.09, volume: 0.25 },
  { wave: noise, pitch: 0, length: 0.04, volume: 0.08 },
])
save('dew', [{ wave: sine, pitch: 88, slide: 3, length: 0.1, volume: 0.16 }])
save('hurt', [
  { wave: reed, pitch: 52, slide: -18, length: 0.3, volume: 0.55 },
  { wave: noise, pitch: 0, length: 0.15, volume: 0.25 },
])
save('flare', [
  { wave: reed, pitch: 40, slide: 22, length: 0.5, volume: 0.35 },
  { wave: noise, pitch: 0, length: 0.5, volume: 0.1 },
])
save('grow', run(bell, [69, 72, 76, 81], 0.07, 0.35))
save('over', run(reed, [64, 60, 57, 52, 45], 0.17, 0.6))

const STEP = 0.15
const CHORDS = [
  [57, 60, 64, 69],
  [53, 57, 60, 67],
  [50, 57, 62, 65],
  [52, 56, 59, 64],
]
const ARPEGGIO = [0, 2, 3, 2, 1, 2, 3, 1, 0, 2, 3, 2, 1, 3, 2, 1]
const theme = CHORDS.flatMap((chord, bar) =>
  ARPEGGIO.flatMap((tone, step): Note[] => {
    const start = (bar * ARPEGGIO.length + step) * STEP
    const lead = { wave: bell, pitch: chord[tone] + 12, start, length: 0.35, volume: 0.13 }
    const echo = { ...lead, start: start + 3 * STEP, volume: 0.04 }
    const bass = { wave: reed, pitch: chord[0] - 12, start, length: 0.28, volume: 0.25 }
    const kick = { wave: sine, pitch: 50, slide: -26, start, length: 0.16, volume: 0.45 }
    const hat = { wave: noise, pitch: 0, start, length: 0.05, volume: 0.06 }
    return [lead, echo, ...[[kick], [], [bass, hat], [bass]][step % 4]]
  }),
)
save('theme', theme, CHORDS.length * ARPEGGIO.length * STEP)
