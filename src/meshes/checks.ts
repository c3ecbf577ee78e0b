import { checkTexture, FRAME, type Texture } from '../canvas/texture.ts'
import { invalid } from '../checks.ts'
import { checkVector } from '../math/check-vector.ts'
import { packColor } from '../math/color.ts'
import { Color, type ColorLike, type Vector2, type Vector2Like } from '../math/index.ts'

export function copyPoints(what: string, points: readonly Vector2Like[]): Vector2[] {
  if (!Array.isArray(points)) throw invalid(what, 'an array of points', points)
  const each = `Each point of ${what}`
  const copy: Vector2[] = []
  for (const point of points as readonly Vector2Like[]) copy.push(checkVector(each, point))
  return copy
}

/** A frozen copy, since a change made in place would never be drawn. */
export function checkPoints(what: string, points: readonly Vector2Like[]): readonly Vector2[] {
  return Object.freeze(copyPoints(what, points))
}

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

export function checkColor(color: ColorLike): Color {
  // Only packing refuses a `Color` whose channels are not finite.
  packColor(color)
  return Color.from(color)
}

export function checkLoadedTexture(texture: Texture | null): Texture | null {
  if (texture !== null) checkTexture('texture', texture)[FRAME]()
  return texture
}
