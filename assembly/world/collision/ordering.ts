import { IntList } from '../../core/collections'
import { keysFor, sortByKeys } from '../../core/sort'
import { colliderOf } from './records'

/** Puts a list of colliders' ids in the order in which they entered the world, with each only once. */
export function sortBySerial(ids: IntList): void {
  const keys = keysFor(ids.length)
  const data = ids.data
  for (let i = 0; i < ids.length; i++) keys[i] = colliderOf(data[i]).serial
  sortByKeys(data, 0, ids.length)
  let kept = 0
  for (let i = 0; i < ids.length; i++) if (kept === 0 || data[i] !== data[kept - 1]) data[kept++] = data[i]
  ids.length = kept
}
