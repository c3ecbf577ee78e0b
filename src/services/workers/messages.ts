// What a game and a job's worker say to each other, and the worker's side of that.
import { reasonOf } from '../../core/errors.ts'
import { type Job, runJob, type Task } from './job.ts'

/** With no task, it only asks whether the worker has loaded. */
export interface Request {
  readonly ironbarkJob: string
  readonly task?: Task
}

export interface Answer {
  readonly ironbarkJob: string
  /** The task's buffer, if the request had one. */
  readonly buffer?: ArrayBuffer
  readonly failure?: Error
}

interface WorkerScope {
  addEventListener(type: 'message', listener: (event: { data: Request | null }) => void): void
  postMessage(answer: Answer, transfer: ArrayBuffer[]): void
}

/** In a worker, answers the requests for this job. It never speaks first, since the worker may have another purpose. */
export function serve(job: Job): void {
  if (!('DedicatedWorkerGlobalScope' in globalThis)) return
  const scope = globalThis as unknown as WorkerScope
  scope.addEventListener('message', ({ data }) => {
    if (data?.ironbarkJob !== job.name) return
    const { ironbarkJob, task } = data
    let failure: Error | undefined
    try {
      if (task) runJob(job, task)
    } catch (thrown) {
      // Not all that can be thrown can be posted.
      failure = new Error(reasonOf(thrown))
      if (thrown instanceof Error) failure.stack = thrown.stack
    }
    scope.postMessage({ ironbarkJob, buffer: task?.buffer, failure }, task ? [task.buffer] : [])
  })
}
