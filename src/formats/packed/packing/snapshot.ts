// Turns the values that nodes hold into values that a scene can keep, and that share nothing mutable with them.
import { show } from '../../../core/checks.ts'
import { reasonOf } from '../../../core/errors.ts'
import { isBuiltIn, lineageOf, prototypeOf } from '../../../core/properties/table.ts'
import { Node } from '../../../core/scene/nodes/node.ts'
import { Signal, SOURCE } from '../../../core/scene/scripts/signal.ts'
import { blankOf } from '../instancing/copies.ts'
import { isComposite, isLeaf, membersOf, storedStateOf } from '../values/live-values.ts'
import { PRIVATE_REMEDY, unreadableField } from '../values/private-fields.ts'
import {
  checkNesting,
  FREED_NODE,
  isCollection,
  mapContents,
  MemberReference,
  NEW_SIGNAL,
} from '../values/stored-values.ts'
import { NodeReference, ObjectRecord, standardClassOf } from '../values/stored-values.ts'
import type { Home } from './counterparts.ts'

const REMEDY = 'Declare the property as { stored: false } to leave it out'

/** How a snapshot refers to the nodes of the scene. */
export interface Rows {
  /** Throws for a node that the scene does not have. */
  rowOf(node: Node): number
  /** Whether a copy has this node, or this member of it, only once it is ready. */
  comesWithReady(node: Node, home?: Home): boolean
}

/** A value as a scene keeps it. */
export interface Snapshot {
  readonly value: unknown
  /** Whether it refers to something that a copy has only once it is ready. */
  readonly needsReady: boolean
  /** Whether it holds an object that another place holds too. */
  readonly holdsRepeated: boolean
  readonly holdsFreed: boolean
}

const NO_FINDINGS = { needsReady: false, holdsRepeated: false, holdsFreed: false }

/** A value that needs no copying. */
export const asItIs = (value: unknown): Snapshot => ({ value, ...NO_FINDINGS })

/** Takes all the snapshots of one scene, so that an object which several places hold stays one object. */
export class Snapshots {
  readonly #rows: Rows
  readonly #homes: ReadonlyMap<unknown, Home>
  readonly #seen = new Set<object>()
  readonly #repeated = new Set<unknown>()
  readonly #records = new Map<object, ObjectRecord>()
  readonly #waitingRecords = new Set<ObjectRecord>()
  readonly #checkedClasses = new Set<object>()
  /** The objects that the snapshot under way has reached first. A list, since a chain of them may be long. */
  #reached: object[] = []
  #findings = { ...NO_FINDINGS }

  constructor(rows: Rows, homes: ReadonlyMap<unknown, Home>) {
    this.#rows = rows
    this.#homes = homes
  }

  /** Call with every value before taking any. */
  count(value: unknown): void {
    for (const pending = [value]; pending.length > 0;) {
      const each = pending.pop()
      if (!isComposite(each) || this.#homes.get(each)?.isRestored === false) continue
      // Nobody can tell one frozen collection from an equal one.
      if (this.#seen.has(each) && !Object.isFrozen(each)) this.#repeated.add(each)
      if (this.#seen.has(each) || !isCopyable(each)) continue
      this.#seen.add(each)
      for (const [, member] of membersOf(each)) pending.push(member)
    }
  }

  /** Throws the reason if the value cannot be kept. With `keepsFreed`, a freed node stays one, and is not null. */
  take(live: unknown, keepsFreed: boolean): Snapshot {
    if (isLeaf(live)) return asItIs(live)
    this.#findings = { ...NO_FINDINGS }
    const reached: object[] = (this.#reached = [])
    try {
      const value = this.#value(live, keepsFreed, 0)
      for (const object of reached) this.#fill(object)
      if (this.#findings.needsReady) for (const object of reached) this.#waitingRecords.add(this.#records.get(object)!)
      return { value, ...this.#findings }
    } catch (error) {
      for (const object of reached) this.#records.delete(object)
      throw error
    }
  }

  #value(live: unknown, keepsFreed: boolean, depth: number): unknown {
    if (isLeaf(live)) return live
    if (live instanceof Node) {
      this.#findings.holdsFreed ||= live.isFreed
      if (live.isFreed) return keepsFreed ? FREED_NODE : null
      const row = this.#rows.rowOf(live)
      this.#findings.needsReady ||= this.#rows.comesWithReady(live)
      return new NodeReference(row)
    }
    const home = this.#homes.get(live)
    if (home && !home.isRestored) return this.#reference(home)
    if (live instanceof Signal && live.connectionCount === 0 && !live[SOURCE]) return NEW_SIGNAL
    if (!isComposite(live) || !isCopyable(live)) throw new Error(`It holds ${show(live)}. ${REMEDY}.`)
    this.#findings.holdsRepeated ||= this.#repeated.has(live)
    if (!isCollection(live) || this.#repeated.has(live)) return this.#record(live)
    checkNesting(depth)
    return mapContents(live, (member) => this.#value(member, keepsFreed, depth + 1))
  }

  #reference(home: Home): MemberReference {
    this.#findings.needsReady ||= this.#rows.comesWithReady(home.node, home)
    return new MemberReference(this.#rows.rowOf(home.node), home.path)
  }

  #record(live: object): ObjectRecord {
    let record = this.#records.get(live)
    if (!record) {
      this.#records.set(live, (record = new ObjectRecord()))
      this.#reached.push(live)
    }
    this.#findings.needsReady ||= this.#waitingRecords.has(record)
    return record
  }

  #fill(live: object): void {
    const record = this.#records.get(live)!
    const home = this.#homes.get(live)
    const inner = (member: unknown): unknown => this.#value(member, true, 1)
    if (!isCollection(live)) {
      record.type = live.constructor as new () => object
      this.#checkClass(record.type, home !== undefined)
    }
    if (home) record.home = this.#reference(home)
    if (standardClassOf(live)) record.contents = mapContents(live, inner)
    record.fields = Object.fromEntries(storedStateOf(live).map(({ key, read }) => [key, inner(read!.call(live))]))
  }

  #checkClass(type: new () => object, hasHome: boolean): void {
    if (this.#checkedClasses.has(type)) return
    const remedy = `${REMEDY}, or call declareResource(${type.name}) to share it.`
    const field = lineageOf(type.prototype as object)
      .map(unreadableField)
      .find(Boolean)
    if (field) throw new Error(`It holds a ${type.name}, which has the field ${field}. ${PRIVATE_REMEDY} ${remedy}`)
    if (hasHome) return
    try {
      blankOf(type, null)
    } catch (cause) {
      throw new Error(`It holds a ${type.name}, which must work with no arguments: ${reasonOf(cause)}`, { cause })
    }
    this.#checkedClasses.add(type)
  }
}

/** Whether all that an object is can be read from it, unlike a promise, an element or one of the engine's handles. */
function isCopyable(value: object): boolean {
  if (isCollection(value)) return true
  const isOrdinary = standardClassOf(value) || Object.prototype.toString.call(value) === '[object Object]'
  const isOfItsClass = value.constructor?.prototype === prototypeOf(value)
  const hasSymbols = Object.getOwnPropertySymbols(value).length > 0
  return Boolean(isOrdinary) && isOfItsClass && !hasSymbols && !isBuiltIn(prototypeOf(value))
}
