// Runs one game's worker groups: a batch leaves as a physics step ends, and lands as the next begins.
import type { EngineError } from '../../core/errors.ts'
import { views } from '../../core/kernel/index.ts'
import { perTree } from '../../core/modules/per-tree.ts'
import { STEP_RATE } from '../../core/scene/frame/clock.ts'
import { canProcess } from '../../core/scene/frame/process-settings.ts'
import type { NodeRecord } from '../../core/scene/nodes/record.ts'
import { callScript, reportError } from '../../core/scene/scripts/script-calls.ts'
import type { FrameDriver, TreeCore } from '../../core/scene/tree/tree-core.ts'
import { Batch, BatchMemory } from './batch.ts'
import type { Job } from './job.ts'
import { WorkerPool } from './worker-pool.ts'
import { jobTimeoutsOf } from './timeouts.ts'

/** A frame counts as at most this many seconds against a timeout: after a stall, the answer may be next in line. */
const LONGEST_WAIT = 0.25

/** What the scheduler needs of a worker group. */
export interface JobOwner {
  readonly jobParams: unknown
  readonly runsInline: boolean
  readonly resultsLanded: { emit(): void }
}

/** A group that has a job and is in the tree. */
interface Entry {
  readonly record: NodeRecord
  readonly owner: JobOwner
  readonly job: Job
  readonly memory: BatchMemory
  batch: Batch | null
}

const WORKER_GROUPS = /* @__PURE__ */ Symbol('workerGroups')

export const schedulerOf = /* @__PURE__ */ perTree((core) => new JobScheduler(core))

export class JobScheduler implements FrameDriver {
  readonly #core: TreeCore
  readonly #entries = new Map<NodeRecord, Entry>()
  readonly #pools = new Map<Job, WorkerPool>()
  /** What went wrong between frames. The next one reports it. */
  readonly #errors: EngineError[] = []
  /** Whether the page's loop runs this frame. Frames that are stepped by hand use no workers. */
  #isDriven = false
  /** Runs the part of the last frame's time that had to wait for a result. */
  #catchUp: (() => void) | null = null

  constructor(core: TreeCore) {
    this.#core = core
    core.driver = this
    jobTimeoutsOf(core).repeat = (group) => {
      const job = this.#jobs.at(group)
      if (job) this.#poolOf(job).timeOut()
      return job !== undefined
    }
    core.hooks.add('poll', () => this.#errors.splice(0).forEach(reportError))
    core.hooks.add('beforePhysics', (dt) => this.#eachGroup(this.#land, dt))
    core.hooks.add('afterPhysics', (dt) => {
      core.stopwatch?.lap('physics')
      this.#eachGroup(this.#gather, dt)
    })
  }

  add(record: NodeRecord, owner: JobOwner, job: Job): void {
    this.#entries.set(record, { record, owner, job, memory: new BatchMemory(), batch: null })
    this.#core.groups.add(WORKER_GROUPS, record)
  }

  /** Drops the group's results, and ends its job's workers if no other group has that job. */
  remove(record: NodeRecord): void {
    const entry = this.#entries.get(record)
    if (!entry) return
    this.#entries.delete(record)
    this.#core.groups.delete(WORKER_GROUPS, record)
    if (entry.batch) entry.batch.state = 'dropped'
    for (const { job } of this.#entries.values()) if (job === entry.job) return
    this.#pools.get(entry.job)?.stop()
    this.#pools.delete(entry.job)
  }

  drive(seconds: number, advance: (seconds: number) => void): void {
    for (const pool of this.#pools.values()) pool.wait(Math.min(seconds, LONGEST_WAIT))
    this.#advance(seconds, advance)
  }

  /**
   * Postpones a step by ending the frame before it. To the game and to a recorder that is only a short frame, so
   * a late result cannot change what happens.
   */
  #advance(seconds: number, advance: (seconds: number) => void): void {
    for (const entry of this.#entries.values()) this.#submit(entry)
    const allowed = Math.min(seconds, this.#core.clock.secondsFor(this.#stepsAllowed()))
    const owed = Math.min(seconds - allowed, 1 / STEP_RATE)
    this.#catchUp = owed > 0 ? () => this.#advance(owed, advance) : null
    this.#isDriven = true
    try {
      advance(allowed)
    } finally {
      this.#isDriven = false
    }
  }

  /** A worker's answer cannot arrive during a frame, so a second step has to wait for the next. */
  #stepsAllowed(): number {
    let steps = Infinity
    for (const entry of this.#entries.values()) {
      if (!this.#usesWorkers(entry)) continue
      if (entry.batch?.isUnfinished) return 0
      steps = 1
    }
    return steps
  }

  #usesWorkers({ owner, job }: Entry): boolean {
    return !owner.runsInline && (this.#pools.get(job)?.state ?? 'working') === 'working'
  }

  #submit(entry: Entry): void {
    const { job, batch } = entry
    if (batch?.state === 'waiting' && this.#usesWorkers(entry)) this.#poolOf(job).submit(batch)
  }

  /** Each group's job, in the order in which the groups came. */
  get #jobs(): Job[] {
    return Array.from(this.#entries.values(), ({ job }) => job)
  }

  #poolOf(job: Job): WorkerPool {
    let pool = this.#pools.get(job)
    if (pool) return pool
    const onAnswer = (): void => {
      if (this.#stepsAllowed() > 0) this.#catchUp?.()
    }
    pool = new WorkerPool(job, onAnswer, (error) => {
      this.#errors.push(error)
      if (error.code === 'JOB_TIMEOUT') jobTimeoutsOf(this.#core).note?.(this.#jobs.indexOf(job))
    })
    this.#pools.set(job, pool)
    return pool
  }

  /** Visits the groups that are running, in group order. One that throws does not hold up the others. */
  #eachGroup(visit: (entry: Entry, dt: number) => void, dt: number): void {
    if (this.#entries.size === 0) return
    const { groupOrder } = views
    const groups = [...this.#core.groups.records(WORKER_GROUPS)].sort((a, b) => groupOrder[a.slot] - groupOrder[b.slot])
    for (const record of groups) {
      const entry = this.#entries.get(record)
      if (!entry || !canProcess(record) || this.#pools.get(entry.job)?.state === 'hung') continue
      callScript(() => visit.call(this, entry, dt), undefined, undefined)
    }
    this.#core.stopwatch?.lap('jobs')
  }

  #land(entry: Entry): void {
    const { batch, owner, record } = entry
    entry.batch = null
    if (batch?.land() && record.slot !== 0) owner.resultsLanded.emit()
  }

  #gather(entry: Entry, dt: number): void {
    const { job, record, memory, owner } = entry
    // A group that was paused as the step began still holds its last results.
    entry.batch ??= new Batch(job, record, memory, dt * views.timeScale[record.slot], owner.jobParams)
    if (this.#isDriven) this.#submit(entry)
  }
}
