import { INTERNAL_ON, JOINING, LISTED, SCRIPT_ON, STARTS_GROUP } from '../abi'
import { I32, toReal } from '../target'
import { IntList } from './collections'
import { flags, groupOf, groupOrder, priority, rank, treeOf } from './columns'
import { keysFor, sortByKeys } from './sort'
import { SortedList } from './sorted-list'
import { sortInTreeOrder } from './tree-order'

/** Whether these slots' rows differ at an offset. */
function differ(list: IntList, column: I32, width: i32, offset: i32): bool {
  const slots = list.data
  const first = list.length > 0 ? column[slots[0] * width + offset] : 0
  for (let i = 1, count = list.length; i < count; i++) if (column[slots[i] * width + offset] !== first) return true
  return false
}

/** The nodes of one tree that take part in one pass: by group order, then group, priority and tree order. */
export class ProcessList extends SortedList {
  /** For each process group in turn: the slot that starts it, and the index past its last member. */
  readonly groups: IntList = new IntList()
  /** Whether a member may have left since the last refresh. */
  stale: bool = false
  private readonly tree: i32
  private readonly pass: i32

  constructor(tree: i32, pass: i32) {
    super()
    this.tree = tree
    this.pass = pass
  }

  /** Notes that the node's flags or sort keys changed, before `groupOf` does. A running pass keeps its snapshot. */
  review(slot: i32): void {
    const state = flags[slot]
    if (state & (LISTED << this.pass) || groupOf[slot] === slot) this.stale = true
    if (!(state & this.reasonsToJoin()) || state & (JOINING << this.pass)) return
    flags[slot] = state | (JOINING << this.pass)
    this.newcomers.push(slot)
  }

  refresh(): void {
    if (!this.stale && this.newcomers.length === 0) return
    if (this.stale) this.dropLeavers()
    this.confirmNewcomers()
    this.admitNewcomers()
    this.findGroups()
    this.stale = false
  }

  override sort(list: IntList): void {
    const count = list.length
    const slots = list.data
    const pass = this.pass
    sortInTreeOrder(list)
    if (differ(list, priority, 2, pass)) {
      const keys = keysFor(count)
      const priorities = priority
      for (let i = 0; i < count; i++) keys[i] = toReal(priorities[slots[i] * 2 + pass])
      sortByKeys(slots, 0, count)
    }
    if (!differ(list, groupOf, 1, 0)) return
    const keys = keysFor(count)
    for (let i = 0; i < count; i++) keys[i] = rank[groupOf[slots[i]]]
    sortByKeys(slots, 0, count)
    for (let i = 0; i < count; i++) keys[i] = toReal(groupOrder[groupOf[slots[i]]])
    sortByKeys(slots, 0, count)
  }

  override precedes(a: i32, b: i32): bool {
    const groupA = groupOf[a]
    const groupB = groupOf[b]
    if (groupOrder[groupA] !== groupOrder[groupB]) return groupOrder[groupA] < groupOrder[groupB]
    if (groupA !== groupB) return rank[groupA] < rank[groupB]
    const priorityA = priority[a * 2 + this.pass]
    const priorityB = priority[b * 2 + this.pass]
    return priorityA !== priorityB ? priorityA < priorityB : rank[a] < rank[b]
  }

  private reasonsToRun(): i32 {
    return (SCRIPT_ON | INTERNAL_ON) << this.pass
  }

  /**
   * A group's first node is always a member, so that a group with no scripts still has its turn. With no reason to run
   * it is not LISTED, so that once switched on it waits for the next pass like any other node.
   */
  private reasonsToJoin(): i32 {
    return this.reasonsToRun() | STARTS_GROUP
  }

  private dropLeavers(): void {
    const slots = this.slots.data
    const count = this.slots.length
    const listed = LISTED << this.pass
    const joining = JOINING << this.pass
    const reasons = this.reasonsToJoin()
    const tree = this.tree
    const trees = treeOf
    const states = flags
    let kept = 0
    for (let i = 0; i < count; i++) {
      const slot = slots[i]
      if (trees[slot] !== tree) continue
      const state = states[slot]
      if (!(state & joining) && state & reasons) slots[kept++] = slot
      else states[slot] = state & ~listed
    }
    this.slots.length = kept
  }

  /** A newcomer may have left again, and its slot may have been reused and noted twice. */
  private confirmNewcomers(): void {
    const slots = this.newcomers.data
    const joining = JOINING << this.pass
    const listed = LISTED << this.pass
    const running = this.reasonsToRun()
    const reasons = this.reasonsToJoin()
    const tree = this.tree
    const trees = treeOf
    const states = flags
    let kept = 0
    for (let i = 0, count = this.newcomers.length; i < count; i++) {
      const slot = slots[i]
      const state = states[slot]
      if (trees[slot] !== tree || !(state & joining)) continue
      states[slot] = state & running ? (state & ~joining) | listed : state & ~joining
      if (state & reasons) slots[kept++] = slot
    }
    this.newcomers.length = kept
  }

  private findGroups(): void {
    const slots = this.slots.data
    const count = this.slots.length
    this.groups.length = 0
    let end = 0
    while (end < count) {
      const group = groupOf[slots[end]]
      if (groupOf[slots[count - 1]] === group) end = count
      while (end < count && groupOf[slots[end]] === group) end++
      this.groups.push(group)
      this.groups.push(end)
    }
  }
}
