// One group's data on its way through a job: copied from the members, worked on, and copied back.
import { show } from '../../core/checks.ts'
import { EngineError, reasonOf } from '../../core/errors.ts'
import { STARTS_GROUP, views } from '../../core/kernel/index.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import { type NodeRecord, nodeError, pathOf } from '../../core/scene/nodes/record.ts'
import { RECORD, SLOT } from '../../core/scene/nodes/symbols.ts'
import { records } from '../../core/scene/tree/slot-table.ts'
import { bytesFor, columnsIn, type Job, runJob, type Task } from './job.ts'
import { type Member, read, siteOf, write } from './member-access.ts'

/** Whether a node that was the group's child still is one, runs, and has no process group of its own. */
function isMember(record: NodeRecord, group: NodeRecord): boolean {
  if (record.slot === 0 || record.parent !== group) return false
  const { runBit } = group.core!.passes
  return (views.flags[record.slot] & (runBit | STARTS_GROUP)) === runBit
}

/** The memory that a group's batches use in turn. */
export class BatchMemory {
  /** By row. Null for one that was gone when the results landed. */
  readonly members: ((Node & Member) | null)[] = []
  /** The members' values as they were gathered, column after column. */
  gathered = new Float64Array(0)
  /** What the job works on. It is empty while a worker has it. */
  buffer = new ArrayBuffer(0)
}

export class Batch {
  readonly job: Job
  /** `'dropped'` is final, and means that nothing will land. */
  state: 'waiting' | 'sent' | 'done' | 'dropped' = 'waiting'
  readonly #group: NodeRecord
  readonly #memory: BatchMemory
  readonly #names: readonly string[]
  readonly #count: number
  readonly #dt: number
  readonly #params: unknown
  #failure: { cause: unknown } | undefined

  /** Gathers the members' values. */
  constructor(job: Job, group: NodeRecord, memory: BatchMemory, dt: number, params: unknown) {
    this.job = job
    this.#group = group
    this.#memory = memory
    this.#names = Object.keys(job.columns)
    this.#dt = dt
    try {
      this.#params = structuredClone(params)
    } catch (error) {
      throw nodeError(group, 'INVALID_ARGUMENT', `needs plain data in its jobParams. ${reasonOf(error)}`)
    }
    const count = (this.#count = this.#listMembers())
    const size = count * this.#names.length
    if (memory.gathered.length < size) memory.gathered = new Float64Array(size + (size >> 1))
    this.#names.forEach((name, column) => this.#gather(name, column * count))
    if (count === 0) this.state = 'dropped'
  }

  /** Whether the next step has to wait for a worker, or do the work itself. */
  get isUnfinished(): boolean {
    return this.state === 'waiting' || this.state === 'sent'
  }

  /** Lays the gathered values out for the job. */
  toTask(): Task {
    const memory = this.#memory
    const count = this.#count
    if (memory.buffer.byteLength < bytesFor(this.job, count))
      memory.buffer = new ArrayBuffer(memory.gathered.byteLength)
    const columns = columnsIn(this.job, memory.buffer, count)
    this.#names.forEach((name, i) => columns[name].set(memory.gathered.subarray(i * count, (i + 1) * count)))
    return { buffer: memory.buffer, count, dt: this.#dt, params: this.#params }
  }

  /** Takes a worker's answer, unless the batch has been run inline or dropped meanwhile. */
  receive(buffer: ArrayBuffer, failure: Error | undefined): void {
    if (this.state !== 'sent') return
    this.state = 'done'
    this.#memory.buffer = buffer
    this.#failure = failure && { cause: failure }
  }

  /** Copies the results to the members, running the job here if no worker has. Returns whether there were any. */
  land(): boolean {
    if (this.state === 'dropped') return false
    if (this.isUnfinished) this.#runInline()
    if (this.#failure) {
      const message = `The job "${this.job.name}" of "${pathOf(this.#group)}" failed: ${reasonOf(this.#failure.cause)}`
      throw new EngineError('JOB_FAILED', message, this.#failure)
    }
    const { members, buffer } = this.#memory
    for (let row = 0; row < members.length; row++)
      if (!isMember(members[row]![RECORD], this.#group)) members[row] = null
    const columns = columnsIn(this.job, buffer, this.#count)
    for (const name of this.job.writes) this.#scatter(name, this.#names.indexOf(name) * this.#count, columns[name])
    return true
  }

  #runInline(): void {
    this.state = 'done'
    try {
      runJob(this.job, this.toTask())
    } catch (cause) {
      this.#failure = { cause }
    }
  }

  #listMembers(): number {
    const { members } = this.#memory
    const { firstChild, nextSibling } = views
    let count = 0
    for (let slot = firstChild[this.#group.slot]; slot !== 0; slot = nextSibling[slot]) {
      if (isMember(records[slot]!, this.#group)) members[count++] = records[slot]!.node as Node & Member
    }
    return (members.length = count)
  }

  #gather(name: string, start: number): void {
    const { members, gathered } = this.#memory
    const site = siteOf(name)
    for (let row = 0; row < members.length; row++) {
      const value = read(members[row]!, name, site)
      if (typeof value !== 'number') throw this.#missing(members[row]![RECORD], name, value)
      gathered[start + row] = value
    }
    const type = this.job.columns[name]
    if (type === Float64Array || type === Float32Array) return
    const cell = new type(1)
    for (let row = 0; row < members.length; row++) {
      const value = (cell[0] = gathered[start + row])
      if (cell[0] !== Math.trunc(value)) throw this.#overflow(members[row]![RECORD], name, value)
    }
  }

  /**
   * A value that a script has changed since it was gathered is newer than the result, and stays. So does one that the
   * job has left alone, which its column may hold less exactly.
   */
  #scatter(name: string, start: number, results: ArrayLike<number>): void {
    const { members, gathered } = this.#memory
    const site = siteOf(name)
    const type = this.job.columns[name]
    const [isExact, isFloat] = [type === Float64Array, type === Float32Array]
    for (let row = 0; row < members.length; row++) {
      const member = members[row]
      const before = gathered[start + row]
      if (!isExact && results[row] === (isFloat ? Math.fround(before) : Math.trunc(before))) continue
      // Another member's setter may have freed this one.
      if (member === null || member[SLOT] === 0) continue
      if (Object.is(read(member, name, site), before)) write(member, name, site, results[row])
    }
  }

  #overflow(member: NodeRecord, name: string, value: number): EngineError {
    const column = `the ${this.job.columns[name].name} of the job "${this.job.name}"`
    return nodeError(
      member,
      'JOB_COLUMN_OVERFLOW',
      `has ${value} as its "${name}", which ${column} cannot hold. Give the column a wider type.`,
    )
  }

  #missing(member: NodeRecord, name: string, value: unknown): EngineError {
    const problem = `has ${show(value)} as its "${name}", where the job "${this.job.name}" needs a number.`
    return nodeError(member, 'JOB_COLUMN_MISSING', `${problem} Give it one, or move it out of the worker group.`)
  }
}
