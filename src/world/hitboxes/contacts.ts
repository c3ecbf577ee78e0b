// Turns each step's overlapping pairs into signals, by merging them with the last step's. Both lists are in one order.
import { EngineError } from '../../core/errors.ts'
import { RUNS, views } from '../../core/kernel/index.ts'
import { intervalAt } from '../../core/math/interval.ts'
import type { Node2D } from '../../core/scene/nodes/node2d.ts'
import { CORE } from '../../core/scene/nodes/symbols.ts'
import type { SceneTree } from '../../core/scene/tree/scene-tree.ts'
import { scripts } from '../../core/scene/tree/slot-table.ts'
import type { TreeCore } from '../../core/scene/tree/tree-core.ts'
import { OTHER_ID, OTHER_NODE, OTHER_SERIAL, PAIR_WORDS } from '../../generated/world/hitboxes/abi.ts'
import { WATCHER_ID, WATCHER_NODE, WATCHER_SERIAL } from '../../generated/world/hitboxes/abi.ts'
import { hitboxesKernel } from '../../generated/world/hitboxes/part.ts'
import { collisionWords } from '../collision/pieces.ts'
import { hitboxOn, HitboxRecord } from './hitbox-record.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** More than 1,000,000 overlaps had to be reported in one step. */
    TOO_MANY_OVERLAPS: true
  }
}

const MOST_CONTACTS = 1_000_000
const KEPT_WORDS = 3

/** A hitbox, or else a body or a tile map. */
type Other = HitboxRecord | Node2D

/** The cases of a hitbox noticing something, by rising serials. As columns, those that last cost no visit to the heap. */
class Contacts {
  length = 0
  /** Each one's first three words of the kernel's pair. */
  words = new Float64Array(0)
  watchers: (HitboxRecord | undefined)[] = []
  /** The other side, from the contact's `entered` to its `exited`. */
  others: (Other | undefined)[] = []

  /** Empties it, and makes room. */
  reset(capacity: number): void {
    this.watchers.fill(undefined, 0, this.length)
    this.others.fill(undefined, 0, this.length)
    this.length = 0
    if (capacity <= this.others.length) return
    this.words = new Float64Array(capacity * 2 * KEPT_WORDS)
    this.watchers = Array.from({ length: capacity * 2 })
    this.others = Array.from({ length: capacity * 2 })
  }

  add(words: Float64Array, at: number, watcher?: HitboxRecord, other?: Other): void {
    const index = this.length++
    this.words[index * KEPT_WORDS + WATCHER_SERIAL] = words[at + WATCHER_SERIAL]
    this.words[index * KEPT_WORDS + OTHER_SERIAL] = words[at + OTHER_SERIAL]
    this.words[index * KEPT_WORDS + WATCHER_NODE] = words[at + WATCHER_NODE]
    this.watchers[index] = watcher
    this.others[index] = other
  }

  /** Takes over a contact of another list. */
  take(from: Contacts, index: number): void {
    this.add(from.words, index * KEPT_WORDS, from.watchers[index], from.others[index])
    from.others[index] = undefined
  }

  close(index: number): void {
    const other = this.others[index]
    if (other === undefined) return
    this.others[index] = undefined
    const watcher = this.watchers[index]!
    if (other instanceof HitboxRecord) watcher.exited?.emit(other.hitbox)
    else watcher.bodyExited?.emit(other)
  }

  closeAllOf(serial: number): void {
    const serialAt = (index: number): number => this.words[index * KEPT_WORDS + WATCHER_SERIAL]
    for (let i = intervalAt(this.length, serialAt, serial - 1); i < this.length && serialAt(i) <= serial; i++) {
      if (serialAt(i) === serial) this.close(i)
    }
  }
}

/** `before` holds what a step has ended, until that has been reported. */
const contactsByTree = /* @__PURE__ */ new WeakMap<SceneTree, { now: Contacts; before: Contacts }>()

/** The pause states in which the hitbox runs, as RUNS bits: none if it takes no part at all. */
function runBits({ node, slot, enabled }: HitboxRecord, core: TreeCore): number {
  return enabled && scripts[slot] === node && views.treeOf[slot] === core.id ? views.flags[slot] & RUNS : 0
}

/** Reports the exits of a hitbox whose node is leaving its tree. */
export function closeContactsOf({ node, serial }: HitboxRecord): void {
  const contacts = contactsByTree.get(node.tree)
  contacts?.before.closeAllOf(serial)
  contacts?.now.closeAllOf(serial)
}

function findPairs(core: TreeCore): number {
  const count = hitboxesKernel().pairHitboxes(core.id, core.passes.runBit, MOST_CONTACTS)
  if (count >= 0) return count
  throw new EngineError(
    'TOO_MANY_OVERLAPS',
    "Hitboxes with listeners have over 1,000,000 overlaps, which is the limit. Leave a crowd's own layer out of its mask.",
  )
}

/** For each new contact, its offset in the kernel's pairs and its index. */
type Begun = Record<'begun' | 'places', number[]>

/** Fills `now` from the pairs and from what lasts of `before`. */
function merge(now: Contacts, before: Contacts, pairs: Float64Array, count: number, core: TreeCore): Begun {
  const begun: number[] = []
  const places: number[] = []
  const { words } = before
  const { runBit } = core.passes
  for (let at = 0, next = 0, end = count * PAIR_WORDS; at < end || next < before.length;) {
    const old = next * KEPT_WORDS
    let order = next === before.length ? 1 : at === end ? -1 : words[old + WATCHER_SERIAL] - pairs[at + WATCHER_SERIAL]
    if (order === 0) order = words[old + OTHER_SERIAL] - pairs[at + OTHER_SERIAL]
    if (order < 0) {
      // A paused watcher keeps what it has noticed until it runs again.
      const mayBePaused = !(views.flags[words[old + WATCHER_NODE] | 0] & runBit)
      if (mayBePaused && runBits(before.watchers[next]!, core) !== 0) now.take(before, next)
    } else if (order === 0 && before.others[next] !== undefined) {
      now.take(before, next)
    } else {
      begun.push(at)
      places.push(now.length)
      now.add(pairs, at)
    }
    if (order >= 0) at += PAIR_WORDS
    if (order <= 0) next++
  }
  return { begun, places }
}

export function reportContacts(tree: SceneTree): void {
  const core = tree[CORE]
  const count = findPairs(core)
  const last = contactsByTree.get(tree)
  if (count === 0 && !last?.now.length) return
  const before = last?.now ?? new Contacts()
  const now = last?.before ?? new Contacts()
  contactsByTree.set(tree, { now, before })
  now.reset(count + before.length)
  const pairs = collisionWords()
  const { begun, places } = merge(now, before, pairs, count, core)

  // The nodes lie all over the heap. In a loop that does nothing else, the processor fetches many of them at once.
  const watchers = begun.map((at) => hitboxOn(pairs[at + WATCHER_NODE] | 0, pairs[at + WATCHER_ID] | 0))
  const others = begun.map((at) => otherOn(pairs[at + OTHER_NODE] | 0, pairs[at + OTHER_ID] | 0))
  places.forEach((place, i) => (now.watchers[place] = watchers[i]))

  for (let i = 0; i < before.length; i++) before.close(i)
  before.reset(0)
  others.forEach((other, i) => open(now, places[i], other, core))
}

function otherOn(slot: number, id: number): Other {
  return id === 0 ? (scripts[slot] as Node2D) : hitboxOn(slot, id)!
}

function open(contacts: Contacts, index: number, other: Other, core: TreeCore): void {
  const watcher = contacts.watchers[index]!
  const isHitbox = other instanceof HitboxRecord
  // An earlier listener may have changed either side. A pair that is passed over is new again in the next step.
  if (!(runBits(watcher, core) & core.passes.runBit)) return
  if (isHitbox ? !(runBits(other, core) && watcher.mask & other.layer) : !other.isInsideTree) return
  contacts.others[index] = other
  watcher.serial = contacts.words[index * KEPT_WORDS + WATCHER_SERIAL]
  if (isHitbox) watcher.entered?.emit(other.hitbox)
  else watcher.bodyEntered?.emit(other)
}
