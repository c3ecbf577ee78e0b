import { checkNumber, invalid } from '../checks.ts'
import { Vector2, type Vector2Like } from './vector2.ts'

/** A copy of a vector whose parts are finite and at least `least`. Otherwise it throws an error that names `what`. */
export function checkVector(what: string, vector: Vector2Like, least = -Infinity): Vector2 {
  if (typeof vector !== 'object' || vector === null) throw invalid(what, 'a vector with x and y', vector)
  return new Vector2(checkNumber(what, vector.x, least), checkNumber(what, vector.y, least))
}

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
