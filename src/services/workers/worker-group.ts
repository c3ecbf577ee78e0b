import { declareBuiltIn } from '../../core/properties/table.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { alive, type NodeRecord } from '../../core/scene/nodes/record.ts'
import { ON_NOTIFICATION, RECORD } from '../../core/scene/nodes/symbols.ts'
import { Signal } from '../../core/scene/scripts/signal.ts'
import { checkJob } from './define-job.ts'
import { type JobScheduler, schedulerOf } from './job-scheduler.ts'
import type { Job } from './job.ts'

/** What a `WorkerGroup` is made with. `jobParams` has the type that the job asks for, and is needed if it asks. */
export type WorkerGroupOptions<Params> = Omit<Options<WorkerGroup>, 'job' | 'jobParams'> &
  ({ job?: null; jobParams?: Params } | ({ job: Job<Params> } & ParamsOption<NoInfer<Params>>))

type ParamsOption<Params> = undefined extends Params ? { jobParams?: Params } : { jobParams: Params }

/**
 * A process group whose children's numbers go through a job after each physics step. In a running page the job runs in
 * a worker, and its results land as the next step begins.
 */
export class WorkerGroup<Params = unknown> extends Node2D {
  static {
    declareBuiltIn(this, { job: 'resource', jobParams: 'data', runsInline: 'boolean' })
  }

  /** Data that all members share, such as a target. It is copied for each run by `structuredClone`. Default undefined. */
  jobParams = undefined as Params
  /** Whether the job runs on the main thread in a running page too, as for debugging it. Default false. */
  runsInline = false
  /** After a run's results have been written to the members, and before any `physicsProcess` of that step. */
  readonly resultsLanded: Signal = new Signal(this)
  #job: Job<Params> | null = null
  #scheduler: JobScheduler | null = null

  constructor(options?: WorkerGroupOptions<Params>) {
    super()
    this.processGroupOrder = 0
    applyOptions<WorkerGroup>(this, options)
  }

  /** Assigning another drops the results that have not landed. Default null. */
  get job(): Job<Params> | null {
    return this.#job
  }
  set job(job: Job<Params> | null) {
    const record = alive(this[RECORD])
    if (job === this.#job) return
    this.#job = job === null ? null : checkJob(job)
    this.#enlist(record)
  }

  override [ON_NOTIFICATION](what: number): void {
    const record = this[RECORD]
    if (what === NOTIFICATION.ENTER_TREE) {
      this.#scheduler = schedulerOf(record.core!)
      this.#enlist(record)
    } else if (what === NOTIFICATION.EXIT_TREE) {
      this.#scheduler?.remove(record)
      this.#scheduler = null
    }
  }

  #enlist(record: NodeRecord): void {
    this.#scheduler?.remove(record)
    if (this.#job) this.#scheduler?.add(record, this, this.#job)
  }
}
