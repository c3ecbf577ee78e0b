// What `npm run lint` checks: the rules in .oxlintrc.json, plus the engine's import direction and determinism.
import { readdirSync, readFileSync } from 'node:fs'
import { defineConfig, type OxlintOverride } from 'oxlint'

/**
 * The groups of src/ and their parts, lowest first, each with the packages that it may import. A part may import those
 * before it. A group that is one part is a list.
 */
const GROUPS: Record<string, Record<string, string[]> | string[]> = {
  generated: [],
  core: {
    'errors.ts': [],
    'checks.ts': [],
    math: ['pure-rand'],
    kernel: [],
    properties: [],
    scene: [],
    modules: [],
    time: [],
    curves: [],
  },
  resources: { textures: [], assets: ['valibot'], 'scene-switching': [] },
  graphics: {
    'draw-lists': [],
    layers: [],
    effects: [],
    sprites: ['valibot'],
    text: ['valibot'],
    rects: [],
    parallax: [],
    visibility: [],
    meshes: ['earcut'],
    particles: [],
    tilemap: [],
  },
  animation: { keyframes: [], skeleton: [] },
  world: { hitboxes: [], physics: ['@dimforge/rapier2d-compat'], navigation: [] },
  services: { input: ['valibot'], audio: [], storage: ['valibot'], workers: [], replay: ['valibot'], portal: [] },
  ui: [],
  formats: { packed: ['valibot'], godot: ['valibot'], tiled: ['valibot', '@rgrove/parse-xml', 'fflate', 'fzstd'] },
  hosts: { game: [], render: ['pixi.js'], platform: ['node:*', 'image-size', 'mediabunny'] },
  'index.ts': [],
  'browser.ts': [],
  tools: {
    devtools: [],
    lab: [],
    vite: ['node:*', 'image-size', 'vite', 'sharp', '@rgrove/parse-xml'],
    cli: ['node:*'],
  },
}

/** JS engines round these differently, which would make a replay depend on the browser. */
const UNPORTABLE_MATH = 'sin cos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log2 log10 log1p pow cbrt hypot'

/** Each part's path from src/, with its packages. */
const parts = Object.entries(GROUPS).flatMap(([group, members]): [path: string, packages: string[]][] =>
  Array.isArray(members)
    ? [[group, members]]
    : Object.entries(members).map(([part, names]) => [`${group}/${part}`, names]),
)
const filesOf = (part: string): string => (part.endsWith('.ts') ? `src/${part}` : `src/${part}/**`)

function requirePlaces(folder: string, listed: object): void {
  for (const entry of readdirSync(new URL(folder, import.meta.url))) {
    if (entry.startsWith('.') || entry in listed) continue
    throw new Error(`${folder}/${entry} has no place in the import order. Add it to GROUPS in lint.config.ts.`)
  }
}

requirePlaces('src', GROUPS)
for (const [group, members] of Object.entries(GROUPS))
  if (!Array.isArray(members)) requirePlaces(`src/${group}`, members)

function importRules([part, allowed]: (typeof parts)[number], index: number): OxlintOverride {
  const climb = part.endsWith('.ts') ? String.raw`(\./|(\.\./)+)` : String.raw`(\.\./)+`
  const upward = parts.slice(index + 1).map(([later]) => ({
    // A part of the same group is reached without the group's name.
    regex: `^${climb}${later.replace(`${part.split('/')[0]}/`, '')}(/|$)`,
    message: `src/${part} lies below src/${later}. See GROUPS in lint.config.ts.`,
  }))
  const packages = {
    group: ['**', '!./**', '!../**', ...allowed.flatMap((name) => [`!${name}`, `!${name}/**`])],
    message: `This package is not listed for src/${part}. See GROUPS in lint.config.ts.`,
  }
  return { files: [filesOf(part)], rules: { 'no-restricted-imports': ['error', { patterns: [...upward, packages] }] } }
}

const noRandom = { object: 'Math', property: 'random', message: 'Use a seeded Random, so that replays repeat.' }
const noUnportableMath = UNPORTABLE_MATH.split(' ').map((property) => ({
  object: 'Math',
  property,
  message: 'Its result differs between JS engines. Use the functions in src/core/math/portable.ts.',
}))

export default defineConfig({
  extends: [JSON.parse(readFileSync(new URL('.oxlintrc.json', import.meta.url), 'utf8'))],
  overrides: [
    ...parts.map(importRules),
    { files: ['src/**'], rules: { 'no-restricted-properties': ['error', noRandom, ...noUnportableMath] } },
    { files: ['src/**'], rules: { 'import/no-cycle': 'error' } },
    // These only present the game's state, so their rounding cannot change it.
    {
      files: ['hosts/render', 'hosts/platform'].map(filesOf),
      rules: { 'no-restricted-properties': ['error', noRandom] },
    },
  ],
})
