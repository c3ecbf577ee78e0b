// Cuts the compiled kernel into a core, which every game downloads, and a part for each optional feature. A part
// imports the core's memory, table and variables, and carries its own copy of any helper function that it calls.
import binaryen from 'assemblyscript/binaryen'

const VARIABLE = /^ \(global (\$\S+) (\(mut \w+\)) .*$/gm
const MEMORY_OR_TABLE = /^ \((memory|table) (.*)\)$/gm

const { Features } = binaryen
const FEATURES =
  Features.MutableGlobals |
  Features.SignExt |
  Features.NontrappingFPToInt |
  Features.BulkMemory |
  Features.BulkMemoryOpt |
  Features.SIMD128

function assemble(text: string): Uint8Array {
  const module = binaryen.parseText(text)
  module.setFeatures(FEATURES)
  module.runPasses(['remove-unused-module-elements', 'reorder-functions', 'reorder-globals'])
  if (!module.validate()) throw new Error('A piece of the kernel is not valid wasm.')
  return module.emitBinary()
}

function keepExports(text: string, keep: (name: string) => boolean): string {
  return text.replaceAll(/^ \(export "(.*?)" .*\n/gm, (line, name: string) => (keep(name) ? line : ''))
}

/** `parts` gives the names that each part exports. `text` is the whole kernel in the text format. */
export function splitWasm(
  text: string,
  parts: Map<string, string[]>,
): { core: Uint8Array; parts: Map<string, Uint8Array> } {
  const variables = [...text.matchAll(VARIABLE)].map(([, name]) => name)
  const imports = [
    ...[...text.matchAll(VARIABLE)].map(([, name, type], index) => ` (import "" "${index}" (global ${name} ${type}))`),
    ...[...text.matchAll(MEMORY_OR_TABLE)].map(([, kind, rest]) => ` (import "" "${kind}" (${kind} ${rest}))`),
  ]
  const borrowing = text
    .replaceAll(VARIABLE, '')
    .replaceAll(MEMORY_OR_TABLE, '')
    .replaceAll(/^ \((data|elem|start) .*$/gm, '')
    .replace('(module', () => ['(module', ...imports].join('\n'))
  const binaries = new Map(
    [...parts].map(([part, names]) => [part, assemble(keepExports(borrowing, (name) => names.includes(name)))]),
  )

  const lent = new Set(
    [...binaries.values()].flatMap((part) =>
      WebAssembly.Module.imports(new WebAssembly.Module(part as BufferSource)).map(({ name }) => name),
    ),
  )
  const exports = variables.map((name, index) =>
    lent.has(String(index)) ? ` (export "${index}" (global ${name}))\n` : '',
  )
  const optional = new Set([...parts.values()].flat())
  const core = keepExports(text, (name) => !optional.has(name)).replace(
    /^ \(start /m,
    (start) => `${exports.join('')} (export "table" (table $0))\n${start}`,
  )
  return { core: assemble(core), parts: binaries }
}
