// What `npm run lint` checks: the rules in .oxlintrc.json, plus the engine's import direction and determinism.
import { readdirSync, readFileSync } from 'node:fs'
import { defineConfig, type OxlintOverride } from 'oxlint'

/** The parts of src/, lowest first. Each may import the parts above its line, and only the packages on its line. */
const PARTS: Record<string, string[]> = {
  'errors.ts': [],
  'checks.ts': [],
  generated: [],
  math: ['pure-rand'],
  kernel: [],
  properties: [],
  scene: [],
  modules: [],
  canvas: [],
  assets: ['valibot'],
  scenes: [],
  sprites: ['valibot'],
  text: ['valibot'],
  time: [],
  input: ['valibot'],
  audio: [],
  storage: ['valibot'],
  workers: [],
  replay: ['valibot'],
  layers: [],
  drawing: [],
  curves: [],
  meshes: ['earcut'],
  particles: [],
  hitboxes: [],
  animation: [],
  skeleton: [],
  tilemap: [],
  packed: ['valibot'],
  ui: [],
  physics: ['@dimforge/rapier2d-compat'],
  godot: ['valibot'],
  tiled: ['valibot', '@rgrove/parse-xml', 'fflate', 'fzstd'],
  portal: [],
  game: [],
  render: ['pixi.js'],
  platform: ['node:*', 'image-size', 'mediabunny'],
  'index.ts': [],
  'browser.ts': [],
  devtools: [],
  lab: [],
  vite: ['node:*', 'image-size', 'vite', 'sharp', '@rgrove/parse-xml'],
  cli: ['node:*'],
}

/** JS engines round these differently, which would make a replay depend on the browser. */
const UNPORTABLE_MATH = 'sin cos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log2 log10 log1p pow cbrt hypot'

const parts = Object.keys(PARTS)
const filesOf = (part: string): string => (part.endsWith('.ts') ? `src/${part}` : `src/${part}/**`)

for (const entry of readdirSync(new URL('src', import.meta.url))) {
  if (!entry.startsWith('.') && !parts.includes(entry)) {
    throw new Error(`src/${entry} has no place in the import order. Add a line for it to PARTS in lint.config.ts.`)
  }
}

function importRules(part: string, index: number): OxlintOverride {
  const toSrc = part.endsWith('.ts') ? String.raw`\./` : String.raw`(\.\./)+`
  const upward = parts.slice(index + 1).map((later) => ({
    regex: `^${toSrc}${later}(/|$)`,
    message: `src/${part} lies below src/${later}. See PARTS in lint.config.ts.`,
  }))
  const packages = {
    group: ['**', '!./**', '!../**', ...PARTS[part].flatMap((name) => [`!${name}`, `!${name}/**`])],
    message: `This package is not listed for src/${part}. See PARTS in lint.config.ts.`,
  }
  return { files: [filesOf(part)], rules: { 'no-restricted-imports': ['error', { patterns: [...upward, packages] }] } }
}

const noRandom = { object: 'Math', property: 'random', message: 'Use a seeded Random, so that replays repeat.' }
const noUnportableMath = UNPORTABLE_MATH.split(' ').map((property) => ({
  object: 'Math',
  property,
  message: 'Its result differs between JS engines. Use the functions in src/math/portable.ts.',
}))

export default defineConfig({
  extends: [JSON.parse(readFileSync(new URL('.oxlintrc.json', import.meta.url), 'utf8'))],
  overrides: [
    ...parts.map(importRules),
    { files: ['src/**'], rules: { 'no-restricted-properties': ['error', noRandom, ...noUnportableMath] } },
    // These only present the game's state, so their rounding cannot change it.
    { files: ['render', 'platform'].map(filesOf), rules: { 'no-restricted-properties': ['error', noRandom] } },
  ],
})
