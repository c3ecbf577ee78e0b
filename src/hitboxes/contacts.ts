// Turns each step's overlapping pairs into signals, by merging them with the last step's. Both lists are in one order.
import { EngineError } from '../errors.ts'
import { hitboxesKernel } from '../generated/hitboxes/part.ts'
import { RUNS, viewOf, views } from '../kernel/index.ts'
import type { SceneTree } from '../scene/scene-tree.ts'
import { scripts } from '../scene/slot-table.ts'
import { CORE } from '../scene/symbols.ts'
import type { TreeCore } from '../scene/tree-core.ts'
import { type HitboxRecord, hitboxOn } from './hitbox-record.ts'

declare module '../errors.ts' {
  interface ErrorCodes {
    /** More than 1,000,000 overlaps had to be reported in one step. */
    TOO_MANY_OVERLAPS: true
  }
}

const MOST_CONTACTS = 1_000_000
const PAIR_WORDS = 6

/** One hitbox noticing another. */
class Contact {
  declare readonly watcherSerial: number
  declare readonly otherSerial: number
  declare readonly watcherSlot: number
  /** Where the kernel listed the pair, in the step in which it began. */
  declare readonly at: number
  // `findSides` sets these before anything is reported.
  declare watcher: HitboxRecord | undefined
  declare other: HitboxRecord | undefined
  /** True from its `entered` to its `exited`. */
  declare isOpen: boolean

  constructor(pairs: Float64Array, at: number) {
    this.watcherSerial = pairs[at]
    this.otherSerial = pairs[at + 1]
    this.watcherSlot = pairs[at + 2] | 0
    this.at = at
    this.watcher = this.other = undefined
    this.isOpen = false
  }
}

/** The last step's contacts, and those that it has ended but may not have reported yet. Each is by rising serials. */
const contactsByTree = /* @__PURE__ */ new WeakMap<SceneTree, { now: Contact[]; ended: Contact[] }>()

/** The pause states in which the hitbox runs, as RUNS bits: none if it takes no part at all. */
function runBits({ node, slot, enabled }: HitboxRecord, core: TreeCore): number {
  return enabled && scripts[slot] === node && views.treeOf[slot] === core.id ? views.flags[slot] & RUNS : 0
}

function open(contact: Contact, core: TreeCore): void {
  const watcher = contact.watcher!
  const other = contact.other!
  // An earlier listener may have changed either side. A pair that is passed over is new again in the next step.
  if (!(runBits(watcher, core) & core.passes.runBit && runBits(other, core) && watcher.mask & other.layer)) return
  contact.isOpen = true
  watcher.serial = contact.watcherSerial
  watcher.entered?.emit(other.hitbox)
}

function close(contact: Contact): void {
  if (!contact.isOpen) return
  contact.isOpen = false
  contact.watcher!.exited?.emit(contact.other!.hitbox)
}

/** Reports the exits of a hitbox whose node is leaving its tree. */
export function closeContactsOf({ node, serial }: HitboxRecord): void {
  const { ended = [], now = [] } = contactsByTree.get(node.tree) ?? {}
  for (const contacts of [ended, now]) {
    let first = 0
    for (let end = contacts.length; first < end;) {
      const middle = (first + end) >> 1
      if (contacts[middle].watcherSerial < serial) first = middle + 1
      else end = middle
    }
    for (let i = first; contacts[i]?.watcherSerial === serial; i++) close(contacts[i])
  }
}

function findPairs(core: TreeCore): number {
  const count = hitboxesKernel().pairHitboxes(core.id, core.passes.runBit, MOST_CONTACTS)
  if (count >= 0) return count
  throw new EngineError(
    'TOO_MANY_OVERLAPS',
    "Hitboxes with listeners have over 1,000,000 overlaps, which is the limit. Leave a crowd's own layer out of its mask.",
  )
}

/** A paused watcher keeps what it has noticed until it runs again. */
function isPaused({ watcher, watcherSlot }: Contact, core: TreeCore): boolean {
  return !(views.flags[watcherSlot] & core.passes.runBit) && runBits(watcher!, core) !== 0
}

/** The nodes lie all over the heap. In a loop that does nothing else, the processor fetches many of them at once. */
function findSides(contacts: Contact[], pairs: Float64Array): void {
  for (const contact of contacts) contact.watcher = hitboxOn(contact.watcherSlot, pairs[contact.at + 3])
  for (const contact of contacts) contact.other = hitboxOn(pairs[contact.at + 4] | 0, pairs[contact.at + 5])
}

export function reportContacts(tree: SceneTree): void {
  const core = tree[CORE]
  const count = findPairs(core)
  const before = contactsByTree.get(tree)?.now ?? []
  if (count + before.length === 0) return
  const pairs = viewOf(Float64Array, hitboxesKernel().hitboxPairs())
  const now: Contact[] = []
  const begun: Contact[] = []
  const ended: Contact[] = []
  for (let at = 0, next = 0, end = count * PAIR_WORDS; at < end || next < before.length;) {
    const old = next < before.length ? before[next] : undefined
    const order = !old ? 1 : at === end ? -1 : old.watcherSerial - pairs[at] || old.otherSerial - pairs[at + 1]
    if (order < 0) {
      const list = isPaused(old!, core) ? now : ended
      list.push(old!)
    } else if (order === 0 && old!.isOpen) {
      now.push(old!)
    } else {
      const contact = new Contact(pairs, at)
      now.push(contact)
      begun.push(contact)
    }
    if (order >= 0) at += PAIR_WORDS
    if (order <= 0) next++
  }
  findSides(begun, pairs)
  contactsByTree.set(tree, { now, ended })
  for (const contact of ended) close(contact)
  ended.length = 0
  for (const contact of begun) open(contact, core)
}
