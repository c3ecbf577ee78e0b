// What browser tests need from behind the public API. It is bundled with the entry points, to share their modules.
export * as customDraw from '../../src/canvas/custom-draw.ts'
export * as quads from '../../src/canvas/quads.ts'
export { SLOT } from '../../src/scene/symbols.ts'
