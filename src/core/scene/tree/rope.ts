// Records in order of rank, as a tree of short arrays. Reading or changing one costs about log n. An edit makes a new
// rope that shares most of the old one, so a rope is also a snapshot.
import { kernel, viewOf } from '../../kernel/index.ts'
import type { NodeRecord } from '../nodes/record.ts'

const LEAF_LENGTH = 32

interface Fork {
  readonly left: Rope
  readonly right: Rope
  /** The first record of `right`. */
  readonly pivot: NodeRecord
  readonly length: number
}

export type Rope = NodeRecord[] | Fork

const currentRanks = (): Float64Array => viewOf(Float64Array, kernel.ranks())

function fork(left: Rope, right: Rope, pivot = recordAt(right, 0)): Fork {
  return { left, right, pivot, length: left.length + right.length }
}

export function ropeOf(sorted: NodeRecord[]): Rope {
  const half = sorted.length >> 1
  return sorted.length <= LEAF_LENGTH ? sorted : fork(ropeOf(sorted.slice(0, half)), ropeOf(sorted.slice(half)))
}

export function recordsOf(rope: Rope, records: NodeRecord[] = []): NodeRecord[] {
  if (!Array.isArray(rope)) return recordsOf(rope.right, recordsOf(rope.left, records))
  records.push(...rope)
  return records
}

export function recordAt(rope: Rope, index: number): NodeRecord {
  if (Array.isArray(rope)) return rope[index]
  return index < rope.left.length ? recordAt(rope.left, index) : recordAt(rope.right, index - rope.left.length)
}

export function indexIn(rope: Rope, member: NodeRecord, ranks = currentRanks()): number {
  if (Array.isArray(rope)) return rope.indexOf(member)
  if (ranks[member.slot] < ranks[rope.pivot.slot]) return indexIn(rope.left, member, ranks)
  return rope.left.length + indexIn(rope.right, member, ranks)
}

/** The rope without `record` if it has it, and otherwise with it. */
export function toggled(rope: Rope, record: NodeRecord, ranks = currentRanks()): Rope {
  const rank = ranks[record.slot]
  if (Array.isArray(rope)) {
    const leaf = rope.slice()
    let at = leaf.indexOf(record)
    if (at >= 0) {
      for (; at < leaf.length - 1; at++) leaf[at] = leaf[at + 1]
      leaf.pop()
    } else {
      for (at = leaf.length; at > 0 && ranks[leaf[at - 1].slot] > rank; at--) leaf[at] = leaf[at - 1]
      leaf[at] = record
    }
    return ropeOf(leaf)
  }
  let { left, right } = rope
  if (rank < ranks[rope.pivot.slot]) left = toggled(left, record, ranks)
  else right = toggled(right, record, ranks)
  if (left.length === 0) return right
  if (right.length === 0) return left
  const edited = fork(left, right, record === rope.pivot ? recordAt(right, 0) : rope.pivot)
  // Only growth can make a rope deeper. The edits that made a fork this lopsided pay for building it again.
  const isLopsided = edited.length > rope.length && Math.min(left.length, right.length) * 4 < edited.length
  return isLopsided ? ropeOf(recordsOf(edited)) : edited
}
