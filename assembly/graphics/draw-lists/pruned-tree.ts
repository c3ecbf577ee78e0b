// The tree of some drawn nodes and their ancestors. Siblings that follow each other and have no drawn descendants
// share one vertex, so a crowd under one parent is a range to loop over, and not a chain of links.
import { IntList } from '../../core/collections'
import { capacity, itemParent, ownLayer, parent, rank, z } from '../../core/columns'
import { sortBy } from '../../core/sort'
import { I32, newI32, resize } from '../../target'

// A vertex is the index of these fields in `vertices`. 0 means none.
/** The node, or for siblings any one of them. */
export const SLOT = 0
/** The range of the drawn nodes that the vertex stands for. A mere ancestor's is empty. */
export const START = 1
export const END = 2
export const FIRST_CHILD = 3
export const NEXT = 4
const FIELDS = 5

export const vertices = new IntList()
/** The vertices of the canvas roots, in tree order. */
export const roots = new IntList()

/** For each slot, its vertex if it has drawn descendants. All 0 between calls. */
let branchOf: I32 = newI32(0)

/** Makes the tree of these slots of one layer, given in tree order. Returns whether they differ in z. */
export function prune(list: IntList): bool {
  if (branchOf.length < capacity) branchOf = resize(branchOf, capacity)
  const slots = list.data
  const branches = branchOf
  const parents = itemParent
  const ownLayers = ownLayer
  const depths = z
  const anyZ = list.length > 0 ? depths[slots[0]] : 0
  let otherZ = 0
  vertices.length = FIELDS
  roots.length = 0
  // Backwards, so that prepending leaves siblings in index order.
  for (let end = list.length, start = end - 1; start >= 0; end = start--) {
    const slot = slots[start]
    otherZ |= depths[slot] ^ anyZ
    let vertex = branches[slot]
    if (vertex === 0) {
      for (const above = ownLayers[slot] === 0 ? parents[slot] : -1; start > 0; start--) {
        const before = slots[start - 1]
        if (((parents[before] ^ above) | branches[before] | ownLayers[before]) !== 0) break
        if (above === 0 && parent[before] !== parent[slot]) break
        otherZ |= depths[before] ^ anyZ
      }
      vertex = addVertex(slot)
      attach(vertex, slot)
    }
    vertices.data[vertex + START] = start
    vertices.data[vertex + END] = end
  }
  for (let vertex = FIELDS; vertex < vertices.length; vertex += FIELDS) branches[vertices.data[vertex + SLOT]] = 0
  sortRoots()
  return otherZ !== 0
}

function addVertex(slot: i32): i32 {
  const vertex = vertices.length
  vertices.length += FIELDS
  vertices.reserve(vertices.length)
  const fields = vertices.data
  fields[vertex + SLOT] = slot
  fields[vertex + START] = 0
  fields[vertex + END] = 0
  fields[vertex + FIRST_CHILD] = 0
  return vertex
}

/** Hangs a new vertex under its parent's, and adds those of its ancestors that have none yet. */
function attach(vertex: i32, slot: i32): void {
  // A node that names its layer takes no part in its parent's order.
  while (itemParent[slot] !== 0 && ownLayer[slot] === 0) {
    slot = itemParent[slot]
    const isKnown = branchOf[slot] !== 0
    const above = isKnown ? branchOf[slot] : addVertex(slot)
    vertices.data[vertex + NEXT] = vertices.data[above + FIRST_CHILD]
    vertices.data[above + FIRST_CHILD] = vertex
    if (isKnown) return
    branchOf[slot] = above
    vertex = above
  }
  roots.push(vertex)
}

function sortRoots(): void {
  const data = roots.data
  // They were found last to first, so once reversed they are nearly always in order.
  for (let low = 0, high = roots.length - 1; low < high; low++, high--) {
    const vertex = data[low]
    data[low] = data[high]
    data[high] = vertex
  }
  sortBy(roots, 0, (vertex: i32): f64 => rank[vertices.data[vertex + SLOT]])
}
