import { checkChoice, checkFunction, checkKeys, checkPositive, invalid } from '../../core/checks.ts'
import { COLUMN_TYPES, type ColumnTypes, type Job, type JobOptions } from './job.ts'
import { serve } from './messages.ts'

const defined = /* @__PURE__ */ new WeakSet<object>()

/** Makes a job. Call it at the top level of a module of its own, which both the game and the job's workers load. */
export function defineJob<Types extends ColumnTypes, Params = undefined>(
  options: JobOptions<Types, Params>,
): Job<Params> {
  checkKeys('defineJob', options, ['name', 'worker', 'columns', 'writes', 'timeout', 'run'])
  const { name, columns, timeout = 2 } = options
  if (typeof name !== 'string' || name === '') throw invalid("A job's name", 'a string that is not empty', name)
  const of = `of the job "${name}"`
  const names = typeof columns === 'object' ? Object.keys(columns ?? {}) : []
  if (names.length === 0) throw invalid(`The columns ${of}`, 'an object such as { x: Float64Array }', columns)
  for (const key of names) {
    if (COLUMN_TYPES.includes(columns[key])) continue
    throw invalid(`The column "${key}" ${of}`, 'a class of typed array, such as Float64Array', columns[key])
  }
  const writes: readonly string[] = options.writes ?? names
  if (!Array.isArray(writes)) throw invalid(`The writes ${of}`, 'an array of column names', writes)

  const job: Job<Params> = Object.freeze({
    name,
    worker: checkFunction(`The worker ${of}`, options.worker),
    columns: { ...columns },
    writes: [...new Set<string>(writes)].map((key) => checkChoice(`A column in the writes ${of}`, key, names)),
    timeout: checkPositive(`The timeout ${of}`, timeout),
    run: checkFunction(`The run ${of}`, options.run as Job<Params>['run']),
  })
  defined.add(job)
  serve(job)
  return job
}

export function checkJob<Params>(job: Job<Params>): Job<Params> {
  if (defined.has(job)) return job
  throw invalid('job', 'what defineJob returns, or null', job)
}
