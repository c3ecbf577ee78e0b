// What a job is, and how one is run: the same code serves a worker and the main thread.

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** A job threw, or wrote a value that a member cannot take. `cause` holds the error. */
    JOB_FAILED: true
    /** A job's worker gave no answer within the job's `timeout`. */
    JOB_TIMEOUT: true
    /** A job's worker could not be started, so the job runs on the main thread. */
    JOB_WORKER_FAILED: true
    /** A child of a worker group has no number under the name of one of the job's columns. */
    JOB_COLUMN_MISSING: true
    /** A child of a worker group has a number outside the range of its column's whole numbers. */
    JOB_COLUMN_OVERFLOW: true
  }
}

export const COLUMN_TYPES = [
  Float64Array,
  Float32Array,
  Int32Array,
  Uint32Array,
  Int16Array,
  Uint16Array,
  Int8Array,
  Uint8Array,
] as const

/** The class of typed array that holds a column. */
export type ColumnType = (typeof COLUMN_TYPES)[number]

/** The members' numeric properties that a job works on, each with the type of its column. */
export type ColumnTypes = Readonly<Record<string, ColumnType>>

/** What one run of a job is given. Keep none of it after the run. */
export interface JobData<Types extends ColumnTypes = ColumnTypes, Params = unknown> {
  /** Row `i` of each column belongs to the same member. Write results in place. */
  readonly columns: { readonly [Name in keyof Types]: Types[Name]['prototype'] }
  /** The number of members, at least 1. */
  readonly count: number
  /** The step's seconds, scaled as the group's are. */
  readonly dt: number
  /** A copy of the group's `jobParams`. */
  readonly params: Params
}

/** What a job needs of a `Worker`. */
export interface JobWorker {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void
  addEventListener(type: 'message' | 'error', listener: (event: object) => void): void
  terminate(): void
}

/** What `defineJob` takes. */
export interface JobOptions<Types extends ColumnTypes = ColumnTypes, Params = unknown> {
  /** Names the job in errors, and among the jobs of its module. */
  readonly name: string
  /** Starts the job's own module: `() => new Worker(new URL('./this-file.ts', import.meta.url), { type: 'module' })`. */
  readonly worker: () => JobWorker
  /** The properties that are copied from each member. */
  readonly columns: Types
  /** The columns that are copied back. Default: all. */
  readonly writes?: readonly NoInfer<keyof Types & string>[]
  /** The seconds for which a game waits for one run in a worker. Default 2. */
  readonly timeout?: number
  /** The work. Its result must follow from its argument alone, since any thread may be given any run. */
  run(data: JobData<Types, Params>): void
}

/** Work that a `WorkerGroup` has done off the main thread. Made by `defineJob`. */
export interface Job<Params = unknown> extends Required<JobOptions<ColumnTypes, Params>> {}

/** One run, as it travels to a worker. */
export interface Task {
  readonly buffer: ArrayBuffer
  readonly count: number
  readonly dt: number
  readonly params: unknown
}

/** Every column gets the room of the widest type, which keeps them all aligned. */
const ROW_BYTES = 8

export function bytesFor(job: Job, count: number): number {
  return Object.keys(job.columns).length * count * ROW_BYTES
}

export function columnsIn(job: Job, buffer: ArrayBuffer, count: number): JobData['columns'] {
  return Object.fromEntries(
    Object.entries(job.columns).map(([name, type], i) => [name, new type(buffer, i * count * ROW_BYTES, count)]),
  )
}

/** Runs a job on a task's buffer, and throws unless all that it wrote can land. */
export function runJob(job: Job, { buffer, count, dt, params }: Task): void {
  const columns = Object.freeze(columnsIn(job, buffer, count))
  const result: unknown = job.run({ columns, count, dt, params })
  if (result instanceof Promise) throw new Error('It returned a promise. A job must finish before it returns.')
  for (const name of job.writes) {
    const column = columns[name]
    // Infinity is a fair cost for a path, but no place for a node.
    const isPlace = name === 'x' || name === 'y' || name === 'rotation'
    for (let row = 0; row < count; row++) {
      if (isPlace ? Number.isFinite(column[row]) : !Number.isNaN(column[row])) continue
      throw new Error(`It left ${column[row]} in row ${row} of the column "${name}". Look for a division by zero.`)
    }
  }
}
