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

/** The head of Pixi's Color.mjs, which brings a parser for CSS colours. The engine's renderer gives it only numbers. */
const COLOR_PARSER = /^import \{ extend, colord \}[^]*?^extend\(.*$/m
const COLOR_FILE = './color/Color.mjs'
const PARSER_ONLY = '?parser-only'

/** Moves that parser from Pixi's `Color` to its real index, which only a game with Pixi objects imports. */
export function lazyColorParserPlugin(): Plugin {
  return {
    name: 'ironbark:lazy-color-parser',
    apply: 'build',
    enforce: 'pre',
    transform: {
      filter: { id: /\/pixi\.js\/lib\/(index\.mjs|color\/Color\.mjs(\?parser-only)?)$/ },
      handler(code, id) {
        if (id.endsWith('/index.mjs')) return { code: `import '${COLOR_FILE}${PARSER_ONLY}';${code}`, map: null }
        if (!id.endsWith(PARSER_ONLY)) {
          const slot = 'let colord; export const useParser = (parser) => (colord = parser);'
          return { code: code.replace(COLOR_PARSER, slot), map: null }
        }
        const [head] = COLOR_PARSER.exec(code) ?? []
        const handOver = head ? `import { useParser } from './Color.mjs';\n${head}\nuseParser(colord);` : ''
        return { code: handOver, map: null, moduleSideEffects: true }
      },
    },
  }
}
