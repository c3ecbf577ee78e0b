// The floor under a pass: one copy, from buffer to buffer, of a row for each node in every column that the pass reads
// or writes, and of what it puts out. A byte counts once however often it is touched. Scratch lists do not count.
import { AXES_WORDS, FACE_WORDS, ORIGIN_WORDS } from '../../../src/generated/abi.ts'
import * as columns from '../../../src/generated/core/columns.ts'
import type { Trial } from '../../workload.ts'
import { COUNT } from './scene.ts'

type Columns = typeof columns
type ColumnName = { [Name in keyof Columns]: Columns[Name] extends ArrayBufferView ? Name : never }[keyof Columns]

const SLOT_BYTES = 4
const INSTANCE_BYTES = 4 * (ORIGIN_WORDS + AXES_WORDS + FACE_WORDS)
const MOVING: ColumnName[] = [
  'dirty',
  'firstChild',
  'nextSibling',
  'drawFlags',
  'itemParent',
  'position',
  'axes',
  'origin',
]

/** For each pass: its columns, and the bytes that it puts out for a node. */
const TOUCHED = {
  move: [MOVING, 0],
  turn: [[...MOVING, 'pose', 'extent'], 0],
  sort: [['flags', 'treeOf', 'rank', 'priority', 'groupOf'], SLOT_BYTES],
  draw: [
    ['drawFlags', 'itemParent', 'ownLayer', 'position', 'z', 'scopeOf', 'memberIndex', 'quadCount'],
    INSTANCE_BYTES,
  ],
  flush: [
    ['flags', 'treeOf', 'firstChild', 'lastChild', 'nextSibling', 'previousSibling', 'memberIndex', 'quadCount'],
    SLOT_BYTES,
  ],
} satisfies Record<string, [ColumnName[], number]>

export function copy(pass: keyof typeof TOUCHED): Trial {
  // The JS build's columns give the size of a row.
  columns.growColumns(1)
  const grown = { ...columns }
  const [names, output] = TOUCHED[pass]
  const rowBytes = names.reduce((sum, name) => sum + grown[name].byteLength / grown.capacity, output)
  const from = new Uint8Array(COUNT * rowBytes).fill(1)
  const to = new Uint8Array(from.length)
  return { run: () => to.set(from), state: () => [] }
}
