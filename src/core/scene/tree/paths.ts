import { didYouMean, invalid } from '../../checks.ts'
import type { EngineError } from '../../errors.ts'
import { coreOf, nameOf, nodeError, type NodeRecord, pathOf } from '../nodes/record.ts'
import { RECORD } from '../nodes/symbols.ts'
import { childRecords } from './slot-table.ts'

function follow(from: NodeRecord, segment: string): NodeRecord | null {
  if (segment === '.') return from
  if (segment === '..') return from.parent
  // A generated name is registered only once it has been read.
  if (segment.startsWith('@') && !from.family?.named?.has(segment)) childRecords(from).forEach(nameOf)
  if (!segment.startsWith('%')) return from.family?.named?.get(segment) ?? null
  const name = segment.slice(1)
  return from.extras?.uniqueNames?.get(name) ?? from.extras?.owner?.extras?.uniqueNames?.get(name) ?? null
}

/** Follows a path as far as it goes. `missing` is the first segment that led nowhere. */
function resolve(from: NodeRecord, path: string): { reached: NodeRecord; missing?: string } {
  if (typeof path !== 'string') throw invalid('A node path', 'a string', path)
  const segments = path.split(':', 1)[0].split('/').filter(Boolean)
  let reached = from
  if (path.startsWith('/')) {
    reached = coreOf(from).tree.root[RECORD]
    const first = segments.shift() ?? ''
    if (first !== nameOf(reached)) return { reached, missing: `/${first}` }
  } else if (segments.length === 0) {
    return { reached, missing: '' }
  }
  for (const segment of segments) {
    const next = follow(reached, segment)
    if (!next) return { reached, missing: segment }
    reached = next
  }
  return { reached }
}

export function findByPath(from: NodeRecord, path: string): NodeRecord | null {
  const { reached, missing } = resolve(from, path)
  return missing === undefined ? reached : null
}

/** Explains why `findByPath` found nothing, or nothing of the class named `wanted`. */
export function notFound(from: NodeRecord, path: string, wanted?: string): EngineError {
  const { reached, missing } = resolve(from, path)
  const reason =
    missing === undefined
      ? `"${pathOf(reached)}" is not a ${wanted}.`
      : `"${pathOf(reached)}" has no "${missing}".${didYouMean(missing, reached.family?.named?.keys() ?? [])}`
  return nodeError(from, 'NODE_NOT_FOUND', `found no node at "${path}": ${reason}`)
}

/** A node and its ancestors, from the node up. */
function lineOf(record: NodeRecord): NodeRecord[] {
  const line = [record]
  for (let above = record.parent; above; above = above.parent) line.push(above)
  return line
}

export function relativePath(from: NodeRecord, to: NodeRecord): string {
  const up = lineOf(from)
  const down = lineOf(to)
  if (up.at(-1) !== down.at(-1)) {
    throw nodeError(from, 'NODE_NOT_FOUND', `has no path to "${pathOf(to)}": they share no ancestor.`)
  }
  while (up.length > 0 && up.at(-1) === down.at(-1)) {
    up.pop()
    down.pop()
  }
  return [...up.map(() => '..'), ...down.reverse().map(nameOf)].join('/') || '.'
}
