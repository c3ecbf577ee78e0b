import { checkTexture, FRAME, type Texture } from '../canvas/texture.ts'
import { checkNumber, invalid } from '../checks.ts'
import { packColor } from '../math/color.ts'
import { Color, type ColorLike, Vector2, type Vector2Like } from '../math/index.ts'

export function checkPoint(what: string, point: Vector2Like): Vector2 {
  if (typeof point !== 'object' || point === null) throw invalid(what, 'a point with x and y', point)
  return new Vector2(checkNumber(what, point.x), checkNumber(what, point.y))
}

/** A frozen copy, since a change made in place would never be drawn. */
export function checkPoints(what: string, points: readonly Vector2Like[]): readonly Vector2[] {
  if (!Array.isArray(points)) throw invalid(what, 'an array of points', points)
  const each = `Each point of ${what}`
  return Object.freeze(Array.from(points, (point: Vector2Like) => checkPoint(each, point)))
}

export function checkColor(color: ColorLike): Color {
  packColor(color)
  return Color.from(color)
}

export function checkLoadedTexture(texture: Texture | null): Texture | null {
  if (texture !== null) checkTexture('texture', texture)[FRAME]()
  return texture
}
