// Draws public/art. Run it with: npx tsx examples/swarm/tools/make-art.ts
import { writeFileSync } from 'node:fs'
import { Random } from 'ironbark'

const INK = 'stroke="#0a0718" stroke-width="3" stroke-linejoin="round"'

function save(name: string, width: number, height: number, body: string): void {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${body}</svg>\n`
  writeFileSync(new URL(`../public/art/${name}.svg`, import.meta.url), svg)
}

/** Draws round the middle of a square picture. */
const saveCentered = (name: string, side: number, body: string): void =>
  save(name, side, side, at(side / 2, side / 2, body))
const at = (x: number, y: number, body: string, more = ''): string =>
  `<g transform="translate(${x} ${y})${more}">${body}</g>`
const mirrored = (body: string): string => `${body}<g transform="scale(1 -1)">${body}</g>`
const oval = (x: number, y: number, rx: number, ry: number, fill: string, more = ''): string =>
  `<ellipse cx="${x}" cy="${y}" rx="${rx}" ry="${ry}" fill="${fill}" ${more}/>`
const shape = (path: string, fill: string, more = INK): string => `<path d="${path}" fill="${fill}" ${more}/>`
const line = (path: string, color: string, width = 3): string =>
  shape(path, 'none', `stroke="${color}" stroke-width="${width}" stroke-linecap="round"`)

/** A disc whose opacity runs through `stops`, from the middle outwards. */
function glow(radius: number, color: string, stops: Record<number, number>): string {
  const list = Object.entries(stops).map(
    ([to, alpha]) => `<stop offset="${to}%" stop-color="${color}" stop-opacity="${alpha}"/>`,
  )
  return `<radialGradient id="glow">${list.join('')}</radialGradient><circle r="${radius}" fill="url(#glow)"/>`
}

// Each bug faces right. `beat` is -1 or 1, for the two poses of its wings or legs.
const wings = (beat: number, length: number, fill: string): string =>
  mirrored(at(4, -3, oval(-length, 0, length, length / 2.4, fill, INK), ` rotate(${48 + beat * 20})`))
const legs = (beat: number, reach: number, color: string): string =>
  mirrored(
    [-1, 0, 1]
      .map((leg) => line(`M${leg * 7} 0l${leg * 5 + (leg ? beat : -beat) * 4} ${reach}l${leg * 5} 5`, color))
      .join(''),
  )
const eyes = (x: number, y: number, color: string): string => mirrored(oval(x, y, 3, 2.6, color))

const bugs: ((beat: number) => string)[] = [
  (beat) =>
    wings(beat, 12, '#9d8cff') +
    oval(-2, 0, 12, 7, '#6246ea', INK) +
    oval(11, 0, 7, 7, '#3d2aa8', INK) +
    eyes(13, 3.5, '#ffd6fb'),
  (beat) =>
    legs(beat, 18, '#168a8f') +
    oval(15, 0, 9, 9, '#0e5c6b', INK) +
    oval(-3, 0, 18, 15, '#1fc2b0', INK) +
    line('M-20 0h34', '#0a0718', 2) +
    mirrored(line('M-12 7q8 5 17 1', '#a5ffe8')) +
    eyes(19, 4, '#f4ffb0'),
  (beat) =>
    wings(beat, 15, '#ffc4e1') +
    shape('M-32 0Q-10-17 2 0Q-10 17-32 0', '#ff4f9a') +
    line('M-10-6v12M-18-5v10', '#45102f') +
    oval(6, 0, 8, 6, '#b01e66', INK) +
    oval(17, 0, 6, 7, '#ff4f9a', INK) +
    eyes(19, 4, '#fff'),
  (beat) =>
    legs(beat, 27, '#a3381f') +
    mirrored(shape(`M20 6Q36 ${21 + beat * 3} 45 3Q35 11 26 1`, '#ffdca8')) +
    oval(17, 0, 12, 14, '#8f2a1c', INK) +
    oval(-9, 0, 26, 23, '#f0562e', INK) +
    line('M-34 0h50', '#0a0718') +
    mirrored(oval(-18, 10, 5, 4, '#5c1510') + oval(-1, 12, 6, 5, '#5c1510')) +
    eyes(22, 6, '#fff06a'),
]
const WHITE = '<filter id="white"><feColorMatrix values="0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 1 0"/></filter>'
const bugRows = bugs.map((bug, row) =>
  [bug(-1), bug(1), `<g filter="url(#white)">${bug(1)}</g>`]
    .map((pose, column) => at(48 + column * 96, 48 + row * 96, pose))
    .join(''),
)
save('bugs', 288, 384, WHITE + bugRows.join(''))

const firefly = (beat: number): string =>
  at(
    0,
    0,
    oval(-18, 0, 24, 18, '#ffd23f', INK) +
      oval(-21, 0, 16, 11, '#fffbe0') +
      wings(beat, 22, '#ffffffcc') +
      oval(7, 0, 13, 13, '#ff9f1c', INK) +
      mirrored(line('M30 5q10 2 14 13', '#ffe9a8')) +
      oval(24, 0, 12, 13, '#ffe9a8', INK) +
      mirrored(oval(27, 6, 4.5, 4, '#0a0718')),
  )
save('firefly', 256, 128, at(64, 64, firefly(-1)) + at(192, 64, firefly(1)))

saveCentered('glow', 256, glow(128, '#fff', { 0: 1, 20: 0.6, 50: 0.22, 80: 0.05, 100: 0 }))
saveCentered('ring', 512, glow(256, '#ffe08a', { 60: 0, 88: 0.3, 96: 1, 100: 0 }))
saveCentered('shade', 256, glow(182, '#05030f', { 45: 0, 100: 0.8 }))
saveCentered(
  'bolt',
  96,
  glow(30, '#ffb627', { 0: 0.9, 100: 0 }) + shape('M14 0Q12-9 0-6L-46 0L0 6Q12 9 14 0', '#fff3c4', ''),
)
saveCentered(
  'wisp',
  96,
  glow(48, '#6fe3ff', { 0: 1, 100: 0 }) + shape('M0-30Q4-4 30 0Q4 4 0 30Q-4 4-30 0Q-4-4 0-30', '#fff', ''),
)
saveCentered(
  'dew',
  64,
  glow(32, '#a6ff4d', { 0: 0.6, 100: 0 }) +
    shape('M0-16L11 0L0 16L-11 0z', '#9bf542') +
    shape('M0-12L7 0H-7z', '#f2ffd9', ''),
)
saveCentered(
  'heart',
  64,
  shape('M0 24C-42-4-16-36 0-13C16-36 42-4 0 24z', '#ff4d6d') + line('M-17-6q1-8 8-8', '#ffd0d9', 4),
)
save('white', 8, 8, shape('M0 0h8v8H0z', '#fff', ''))

const dice = new Random(4)
const plants = [
  line('M0 0q-2-10-9-15M0 0q0-12 2-20M0 0q4-8 11-12', '#1b3a45', 2.5),
  line('M0 0q-1-7-5-10M3 0q1-8 5-12', '#1f4a4a', 2),
  oval(0, 0, 10, 6, '#1a2542') + oval(-2, -2, 6, 3, '#243357'),
  line('M0 0v-12', '#1b3a45', 2) + oval(0, -14, 3.5, 3.5, '#3c4f9c') + oval(0, -14, 1.2, 1.2, '#a9c0ff'),
]
const scattered = Array.from({ length: 44 }, (_, index) =>
  at(dice.int(20, 492), dice.int(28, 500), plants[index % plants.length]),
)
save('meadow', 512, 512, scattered.join(''))
