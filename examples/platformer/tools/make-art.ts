// Draws public/art. Run it with: npx tsx examples/platformer/tools/make-art.ts
// Sizes are in the game's pixels, and the files are twice as large, to stay sharp on dense screens.
import { writeFileSync } from 'node:fs'
import { Random } from 'ironbark'

const INK = 'stroke="#3b2433" stroke-width="1.5" stroke-linejoin="round"'
const random = new Random(5)

function save(name: string, width: number, height: number, body: string): void {
  const size = `width="${width * 2}" height="${height * 2}" viewBox="0 0 ${width} ${height}"`
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${body}</svg>\n`
  writeFileSync(new URL(`../public/art/${name}.svg`, import.meta.url), svg)
}

/** Lays out rows of pictures, each cut off at the edges of its cell. */
function saveGrid(name: string, width: number, height: number, rows: string[][]): void {
  const cell = (body: string, x: number, y: number) =>
    `<svg x="${x * width}" y="${y * height}" width="${width}" height="${height}">${body}</svg>`
  const cells = rows.flatMap((row, y) => row.map((body, x) => cell(body, x, y)))
  save(name, width * rows[0].length, height * rows.length, cells.join(''))
}

const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i))
const group = (transform: string, ...parts: string[]) => `<g transform="${transform}">${parts.join('')}</g>`
const shape = (path: string, fill: string, more = '') => `<path d="${path}" fill="${fill}" ${more}/>`
const line = (path: string, color: string, width: number) =>
  shape(path, 'none', `stroke="${color}" stroke-width="${width}" stroke-linecap="round"`)
const oval = (x: number, y: number, rx: number, ry: number, fill: string, more = '') =>
  `<ellipse cx="${x}" cy="${y}" rx="${rx}" ry="${ry}" fill="${fill}" ${more}/>`
const disc = (x: number, y: number, radius: number, fill: string, more = '') => oval(x, y, radius, radius, fill, more)
const box = (x: number, y: number, width: number, height: number, fill: string, more = '') =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}" ${more}/>`

// Terrain.
const SOIL = '#8a5540'
const pebble = (x: number, y: number, size: number) =>
  oval(x, y + 1, size, size * 0.7, '#70422f') + oval(x, y, size, size * 0.7, '#a56e50')
const soil = box(0, 0, 32, 32, SOIL) + pebble(8, 23, 2.5) + disc(23, 27, 1.2, '#70422f') + disc(19, 18, 1, '#a56e50')
const stony = box(0, 0, 32, 32, SOIL) + pebble(19, 12, 5) + pebble(11, 18, 2.5) + disc(26, 26, 1.2, '#70422f')
const fringe = (depth: number, fill: string) => shape(`M0 0V${depth}${'q4 6 8 0'.repeat(4)}V0z`, fill)
const turf = fringe(12, '#70422f') + fringe(9, '#4a9e45') + fringe(5, '#6cc24a') + box(0, 0, 32, 2.5, '#a9e56b')
const cliff = box(0, 0, 3, 32, '#5d3529') + oval(3, 8, 2, 5, '#5d3529') + oval(3, 24, 2, 5, '#5d3529')
const slanted = (y: number) => group(`translate(0 ${y}) skewY(-45)`, turf)
const plank = (x: number, width: number) =>
  box(x, 0.75, width, 9, '#dba15f', `rx="3" ${INK}`) + line(`M${x + 4} 3.5h${width - 8}`, '#f4cd8e', 1.5)
const water = (frame: number) => {
  const crest = `M${frame * 4 - 32} 9${'q8 -5 16 0t16 0'.repeat(3)}`
  return shape(`${crest}V32H-32z`, '#3fa9dc') + line(crest, '#e3f8ff', 2.5) + line('M8 22h8M22 27h4', '#7fcdef', 1.5)
}
const blades = (x: number) => shape(`M${x - 5} 32l-1-7 4 4 2-9 2 9 4-5-1 8z`, '#58b048')
const flower = (x: number, y: number, color: string) =>
  line(`M${x} 32V${y}`, '#3f8f43', 1.5) +
  times(5, (i) => group(`rotate(${i * 72} ${x} ${y})`, disc(x, y - 2.8, 2.2, color))).join('') +
  disc(x, y, 1.7, '#ffd447')
const thorns = times(3, (i) => shape(`M${1 + i * 10} 32l5-17 5 17z`, '#e9e2f2', INK)).join('')

saveGrid('terrain', 32, 32, [
  [
    soil + turf,
    soil + cliff + turf,
    soil,
    stony,
    soil + cliff,
    shape('M0 32L32 0V32z', SOIL) + slanted(32),
    soil + slanted(0),
    plank(0.75, 30.5) + disc(5, 6.5, 1, '#3b2433') + disc(27, 6.5, 1, '#3b2433'),
  ],
  times(8, water),
  [box(0, 0, 32, 32, '#3fa9dc'), thorns, blades(9) + blades(23), flower(9, 19, '#fff') + flower(22, 23, '#ff8fb1')],
])

/** Foliage from x, y and radius for each clump. */
const crown = (clumps: number[][]) =>
  ['#2f7f4f', '#46a055', '#74c65f']
    .flatMap((fill, i) => clumps.map(([x, y, r]) => disc(x - i * r * 0.14, y - i * r * 0.2, r * (1 - i * 0.24), fill)))
    .join('')
const trunk = shape('M52 160q7-8 6-40V80h14v40q-1 32 7 40z', '#6b4033') + line('M63 150v-44M68 116l16-20', '#553027', 3)
const apples = times(7, () => disc(random.int(26, 102), random.int(36, 92), 3, '#ff6b5a')).join('')
save(
  'tree',
  128,
  160,
  trunk +
    crown([
      [64, 42, 36],
      [32, 72, 28],
      [96, 70, 28],
      [64, 80, 28],
    ]) +
    apples,
)
save(
  'bush',
  64,
  32,
  crown([
    [32, 21, 18],
    [14, 28, 12],
    [50, 27, 13],
  ]),
)

// The distance.
const ridge = (path: string, fill: string) => shape(`${path}V720H0z`, fill)
const pine = (x: number, y: number, size: number) =>
  group(`translate(${x} ${y}) scale(${size})`, shape('M0-46l11 20H6l11 18H9l10 16h-38l10-16h-8l11-18h-5z', '#5fae94'))
const cloud = (x: number, y: number, size: number) =>
  group(
    `translate(${x} ${y}) scale(${size})`,
    shape('M-50 0a14 14 0 0 1 12-22a24 24 0 0 1 44-10a18 18 0 0 1 30 10a12 12 0 0 1 10 22z', '#fff'),
  )
const stops = '<stop offset=".25" stop-color="#58b4ee"/><stop offset=".6" stop-color="#fdf0d2"/>'
save(
  'sky',
  4,
  1024,
  `<linearGradient id="sky" x2="0" y2="1">${stops}</linearGradient>${box(0, 0, 4, 1024, 'url(#sky)')}`,
)
save('clouds', 900, 200, cloud(110, 90, 1.2) + cloud(380, 160, 0.7) + cloud(600, 70, 0.9) + cloud(800, 140, 0.55))
save(
  'mountains',
  800,
  720,
  ridge('M0 150L120 40l90 80 60-40 90 80L500 10l130 120 70-50 100 70', '#a9c6e8') +
    shape('M120 40l36 32-22-4-12 14-12-14-22 1zM500 10l48 44-28-6-16 18-16-18-28 5z', '#f4f8ff'),
)
const pines = times(16, (i) => pine(25 + i * 50 + random.int(-6, 6), 112, random.int(9, 18) / 10)).join('')
save(
  'forest',
  800,
  720,
  ridge('M0 70q100-70 200 0t200 0t200 0t200 0', '#9ad3b4') + pines + ridge('M0 110H800', '#5fae94'),
)

// Actors face right.
function fox(stride: number, bob: number): string {
  const leg = (angle: number, fill: string) =>
    group(`rotate(${angle} 26 37)`, box(23, 36, 6, 11, fill, `rx="3" ${INK}`))
  const tail = shape('M21 37Q3 40 2 20q15 1 19 11z', '#f5823b', INK) + shape('M3 21q6 1 9 3l-7 6q-2-4-2-9z', '#fff6e8')
  const body = oval(26, 32, 8, 9, '#f5823b', INK) + oval(29, 34, 3.5, 5, '#fff6e8')
  const ears = shape('M18 14l0-11 9 6zM28 8l7-5 2 11z', '#c9552b', INK)
  const head = oval(28, 17, 12, 10, '#f5823b', INK) + shape('M20 21q8-4 21-2-3 8-13 7-5 0-8-5z', '#fff6e8')
  const face =
    oval(28, 15.5, 1.5, 2.3, '#3b2433') + oval(35, 15.5, 1.4, 2.2, '#3b2433') + disc(40.5, 19.5, 2, '#3b2433')
  const scarf = shape('M19 25l-7 1 2 5 6-3q8 4 14 0v-2q-8 2-15-1z', '#2fb5b0', INK)
  const upper = group(`translate(0 ${bob})`, group(`rotate(${stride / 5} 20 34)`, tail), body, ears, head, face, scarf)
  return leg(-stride, '#5b3440') + leg(stride, '#7a4448') + upper
}
saveGrid('fox', 52, 48, [[fox(8, 0), fox(8, 1), fox(40, 0), fox(10, -1.5), fox(-40, 0), fox(-10, -1.5), fox(65, -1)]])

const beetle = (step: number) =>
  line(`M10 19l${step} 6M17 19l${-step} 6M24 19l${step} 6`, '#3b2433', 2.5) +
  disc(28, 15, 6, '#553a66', INK) +
  shape('M3 20a12.5 16 0 0 1 25 0z', '#9b5de5', INK) +
  disc(11, 13, 2.4, '#d9bbff') +
  disc(19, 10, 2, '#d9bbff') +
  disc(20, 16, 1.6, '#d9bbff') +
  disc(30, 14, 2.6, '#fff') +
  disc(31, 14, 1.2, '#3b2433')
saveGrid('beetle', 36, 26, [[beetle(-2), beetle(2)]])

const coin = disc(10, 10, 8.5, '#ffc933', 'stroke="#b9701b" stroke-width="1.5"') + disc(10, 10, 5.5, '#ffe27a')
save('coin', 20, 20, coin + line('M10 7v6', '#d9951f', 2.2))
const braces =
  line('M6 6l18 18M24 6L6 24', '#e8b574', 4) + box(3, 3, 24, 24, 'none', 'stroke="#e8b574" stroke-width="4"')
save('crate', 30, 30, box(1, 1, 28, 28, '#a9703f') + braces + box(0.75, 0.75, 28.5, 28.5, 'none', `rx="2" ${INK}`))
const log = box(1, 1, 94, 16, '#9a6242', `rx="8" ${INK}`) + line('M14 9h26M50 12h24', '#70422f', 1.5)
save('raft', 96, 18, log + box(6, 1.5, 78, 4, '#6cc24a', 'rx="2"') + oval(88, 9, 6, 7.5, '#e8b574', INK))
const flag = (wave: number) =>
  shape(`M8 10q12 ${wave} 22 4t20 9q-10 ${wave + 6} -20 6t-22 7z`, '#ff5d73', INK) +
  box(4, 6, 4, 90, '#fff6e8', INK) +
  disc(6, 6, 4.5, '#ffc933', INK)
saveGrid('flag', 52, 96, [[flag(-5), flag(0), flag(5), flag(0)]])
