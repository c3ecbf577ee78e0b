// Turns each step's overlapping pairs into signals, by merging them with the last step's. Both lists are in one order.
import { EngineError } from '../errors.ts'
import { hitboxesKernel } from '../generated/hitboxes/part.ts'
import { RUNS, viewOf, views } from '../kernel/index.ts'
import { INSIDE } from '../scene/record.ts'
import type { SceneTree } from '../scene/scene-tree.ts'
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
interface Contact {
  readonly watcher: HitboxRecord
  readonly other: HitboxRecord
  readonly watcherSerial: number
  readonly otherSerial: number
  /** True from its `entered` to its `exited`. */
  isOpen: boolean
}

/** The last step's contacts, and those that it has ended but may not have reported yet. Each is by rising serials. */
const contactsByTree = /* @__PURE__ */ new WeakMap<SceneTree, { now: Contact[]; ended: Contact[] }>()

/** The pause states in which the hitbox runs, as RUNS bits: none if it takes no part at all. */
function runBits({ owner, enabled }: HitboxRecord, core: TreeCore): number {
  return enabled && owner.state & INSIDE && owner.core === core ? views.flags[owner.slot] & RUNS : 0
}

function open(contact: Contact, core: TreeCore): void {
  const { watcher, other } = contact
  // An earlier listener may have changed either side. A pair that is passed over is new again in the next step.
  if (!(runBits(watcher, core) & core.passes.runBit && runBits(other, core) && watcher.mask & other.layer)) return
  contact.isOpen = true
  watcher.serial = contact.watcherSerial
  watcher.entered?.emit(other.hitbox)
}

function close(contact: Contact): void {
  if (!contact.isOpen) return
  contact.isOpen = false
  contact.watcher.exited?.emit(contact.other.hitbox)
}

/** Reports the exits of a hitbox whose node is leaving its tree. */
export function closeContactsOf({ owner, serial }: HitboxRecord): void {
  const { ended = [], now = [] } = contactsByTree.get(owner.core!.tree) ?? {}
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
    const old = before[next] as Contact | undefined
    const order = !old ? 1 : at === end ? -1 : old.watcherSerial - pairs[at] || old.otherSerial - pairs[at + 1]
    if (order > 0) {
      const watcher = hitboxOn(pairs[at + 2] | 0, pairs[at + 3])!
      const other = hitboxOn(pairs[at + 4] | 0, pairs[at + 5])!
      const contact = { watcher, other, watcherSerial: pairs[at], otherSerial: pairs[at + 1], isOpen: false }
      now.push(contact)
      begun.push(contact)
    } else if (order === 0) {
      now.push(old!)
      if (!old!.isOpen) begun.push(old!)
    } else {
      // A paused watcher keeps what it has noticed until it runs again.
      const bits = runBits(old!.watcher, core)
      const list = bits === 0 || bits & core.passes.runBit ? ended : now
      list.push(old!)
    }
    if (order >= 0) at += PAIR_WORDS
    if (order <= 0) next++
  }
  contactsByTree.set(tree, { now, ended })
  for (const contact of ended) close(contact)
  ended.length = 0
  for (const contact of begun) open(contact, core)
}
