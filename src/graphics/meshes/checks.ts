import { invalid } from '../../core/checks.ts'
import { checkColor } from '../../core/math/color.ts'
import type { Color, ColorLike } from '../../core/math/index.ts'

export function checkColors(what: string, colors: readonly ColorLike[]): readonly Color[] {
  if (!Array.isArray(colors)) throw invalid(what, 'an array of colours', colors)
  return Object.freeze(Array.from(colors, checkColor))
}

/** Says which of these arrays, if any, is neither empty nor one for each vertex. `$` in `label` stands for its name. */
export function findMisfit(count: number, arrays: Record<string, { length: number }>, label = '$'): string | undefined {
  for (const [name, { length }] of Object.entries(arrays)) {
    if (length === 0 || length === count) continue
    return `but ${length} entries in ${label.replace('$', () => name)}. Give one for each, or none.`
  }
}
