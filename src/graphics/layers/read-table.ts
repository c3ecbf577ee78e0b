import { checkChoice, checkKeys, checkNumber, invalid, show } from '../../core/checks.ts'
import { EngineError } from '../../core/errors.ts'
import { Vector2 } from '../../core/math/index.ts'
import type { LayerOptions, LayerOptionsByName } from './table.ts'

export const WORLD = 'world'

/** A layer's options, with what it inherits filled in. */
export interface LayerSettings {
  readonly space: 'world' | 'screen'
  readonly parallax: Vector2
  readonly ySort: boolean
  readonly persistent: boolean
}

export interface LayerEntry extends LayerSettings {
  readonly name: string
  readonly inner: readonly LayerEntry[]
}

/** Checks a whole table, and adds the world if it is left out. */
export function readTable(table: LayerOptionsByName): LayerEntry[] {
  const names = new Set<string>()
  const defaults = { space: 'world', parallax: Vector2.ONE, ySort: false, persistent: false } as const
  const entries = readEntries(table, defaults, names)
  return names.has(WORLD) ? entries : [{ ...defaults, name: WORLD, inner: [] }, ...entries]
}

function readEntries(table: LayerOptionsByName, outer: LayerSettings, names: Set<string>): LayerEntry[] {
  if (typeof table !== 'object' || table === null || Array.isArray(table)) {
    throw invalid('layers', 'an object with a key for each layer', table)
  }
  return Object.entries(table).map(([name, options]) => {
    // An object lists such keys first, wherever they were written.
    if (/^\d*$/.test(name)) throw invalid("A layer's name", 'more than digits', name)
    if (names.has(name)) throw new EngineError('DUPLICATE_NAME', `Two layers are named ${show(name)}. Rename one.`)
    names.add(name)
    const settings = readSettings(name, options, outer)
    return { ...settings, name, inner: readEntries(options.layers ?? {}, settings, names) }
  })
}

function readSettings(name: string, options: LayerOptions, outer: LayerSettings): LayerSettings {
  const what = `layer ${show(name)}`
  checkKeys(what, options, ['space', 'parallax', 'ySort', 'persistent', 'layers'])
  const { space = outer.space, parallax = outer.parallax, ySort = outer.ySort, persistent = outer.persistent } = options
  checkChoice(`The space of ${what}`, space, ['world', 'screen'])
  for (const [key, value] of Object.entries({ ySort, persistent })) {
    if (typeof value !== 'boolean') throw invalid(`${key} of ${what}`, 'true or false', value)
  }
  const [x, y] = (typeof parallax === 'number' ? [parallax, parallax] : [parallax?.x, parallax?.y]).map((factor) =>
    checkNumber(`The parallax of ${what}`, factor),
  )
  if (space === 'screen' && options.parallax !== undefined) {
    throw invalid(`The space of ${what}, which has parallax,`, '"world"', space)
  }
  if (name === WORLD && (space !== 'world' || x !== 1 || y !== 1 || ySort)) {
    const remedy = 'Give it none of these, here or from a layer around it, and add another layer that has them.'
    throw new EngineError('INVALID_ARGUMENT', `The ${what} cannot have screen space, parallax or ySort. ${remedy}`)
  }
  return { space, parallax: new Vector2(x, y), ySort, persistent }
}
