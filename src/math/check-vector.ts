import { checkNumber, invalid } from '../checks.ts'
import { Vector2, type Vector2Like } from './vector2.ts'

/** A copy of a vector whose parts are finite and at least `least`. Otherwise it throws an error that names `what`. */
export function checkVector(what: string, vector: Vector2Like, least = -Infinity): Vector2 {
  if (typeof vector !== 'object' || vector === null) throw invalid(what, 'a vector with x and y', vector)
  return new Vector2(checkNumber(what, vector.x, least), checkNumber(what, vector.y, least))
}
