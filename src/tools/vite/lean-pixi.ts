// Pixi's index registers masks, video textures and sprite sheets as it is imported, which keeps its whole scene graph
// in a bundle. The engine's renderer uses none of that, so it is given an index that only exports. Everyone else still
// gets the real one, and with it all that Pixi objects need. test/tools/vite/lean-pixi.test.ts checks what this assumes of
// Pixi's files.
import { readFile } from 'node:fs/promises'
import { fileURLToPath } from 'node:url'
import { normalizePath, type Plugin } from 'vite'

const RENDERER_FOLDER = normalizePath(fileURLToPath(new URL('../../hosts/render/', import.meta.url)))
/** The one file there that has Pixi render containers. It is in a game only if that hosts Pixi objects. */
const NEEDS_ALL_OF_PIXI = /\/scene-rendering\.[jt]s$/
const LEAN = '?exports-only'

/** Leaves out the parts of PixiJS that a game does not use. */
export function leanPixiPlugin(): Plugin {
  return {
    name: 'ironbark:lean-pixi',
    apply: 'build',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^pixi\.js$/ },
      async handler(specifier, importer) {
        if (!importer?.startsWith(RENDERER_FOLDER) || NEEDS_ALL_OF_PIXI.test(importer)) return
        const index = await this.resolve(specifier, importer)
        if (!index || index.external || !index.id.endsWith('/lib/index.mjs')) return index
        return { id: index.id + LEAN, moduleSideEffects: false }
      },
    },
    load: {
      filter: { id: new RegExp(`\\${LEAN}$`) },
      async handler(id) {
        const index = await readFile(id.slice(0, -LEAN.length), 'utf8')
        return { code: index.match(/^export .* from .*$/gm)!.join('\n'), moduleSideEffects: false }
      },
    },
    // This test is the base renderer's only use of Container. Another version of Pixi may be larger, but still works.
    transform: {
      filter: { id: /\/pixi\.js\/lib\/.*\/AbstractRenderer\.mjs$/ },
      handler: (code) => ({
        code: code.replace('options instanceof Container', '"parentRenderGroup" in options'),
        map: null,
      }),
    },
  }
}
