import { EngineError, reasonOf } from '../../core/errors.ts'
import type { Batch } from './batch.ts'
import type { Job, JobWorker } from './job.ts'
import type { Answer, Request } from './messages.ts'

const MOST_WORKERS = 4
/** The seconds for which a game waits for a worker to load. */
const START_TIMEOUT = 20

interface Thread {
  readonly worker: JobWorker
  isLoaded: boolean
  batch: Batch | null
  /** The seconds that it has spent loading, or on its batch. */
  waited: number
}

/** The workers of one job in one game. It starts another whenever batches are queuing. */
export class WorkerPool {
  /** `'unavailable'`: no worker starts, so the job runs inline. `'hung'`: it may never return, so it runs nowhere. */
  state: 'working' | 'unavailable' | 'hung' = 'working'
  readonly #job: Job
  readonly #onAnswer: () => void
  readonly #onError: (error: EngineError) => void
  readonly #size = Math.max(1, Math.min(MOST_WORKERS, (globalThis.navigator?.hardwareConcurrency ?? 2) - 1))
  #threads: Thread[] = []
  #queue: Batch[] = []

  constructor(job: Job, onAnswer: () => void, onError: (error: EngineError) => void) {
    this.#job = job
    this.#onAnswer = onAnswer
    this.#onError = onError
  }

  submit(batch: Batch): void {
    batch.state = 'sent'
    this.#queue.push(batch)
    this.#deal()
    const loading = this.#threads.filter(({ isLoaded }) => !isLoaded).length
    if (this.#queue.length > loading && this.#threads.length < this.#size) this.#startThread()
  }

  /** Counts time against the timeouts. Frames count it, not a timer, so a hidden tab or a breakpoint uses none up. */
  wait(seconds: number): void {
    const { name, timeout } = this.#job
    for (const thread of this.#threads) {
      if (thread.isLoaded && !thread.batch) continue
      thread.waited += seconds
      if (!thread.isLoaded) {
        if (thread.waited > START_TIMEOUT) return this.#giveUp(`It gave no answer in ${START_TIMEOUT} s.`)
        // A module with a top-level await misses the messages that come before it has finished.
        this.#post(thread, { ironbarkJob: name })
      } else if (thread.waited > timeout) {
        return this.timeOut()
      }
    }
  }

  timeOut(): void {
    const { name, timeout } = this.#job
    this.state = 'hung'
    this.stop()
    const remedy = 'Look for an endless loop, or raise its timeout.'
    const message = `The job "${name}" gave no result within ${timeout} s, and has been stopped. ${remedy}`
    this.#onError(new EngineError('JOB_TIMEOUT', message))
  }

  stop(): void {
    for (const { worker } of this.#threads) worker.terminate()
    this.#threads = []
    this.#queue = []
  }

  #startThread(): void {
    try {
      const thread: Thread = { worker: this.#job.worker(), isLoaded: false, batch: null, waited: 0 }
      thread.worker.addEventListener('message', (event) => this.#receive(thread, (event as { data: Answer }).data))
      thread.worker.addEventListener('error', (event) => {
        if (thread.isLoaded || !this.#threads.includes(thread)) return
        this.#giveUp((event as { message?: string }).message ?? 'Its module did not load.')
      })
      this.#threads.push(thread)
      this.#post(thread, { ironbarkJob: this.#job.name })
    } catch (error) {
      this.#giveUp(reasonOf(error))
    }
  }

  #giveUp(reason: string): void {
    this.state = 'unavailable'
    this.stop()
    const remedy = "Check that `worker` names the job's own module, and that the content security policy allows it."
    const message = `The job "${this.#job.name}" has no worker, and runs on the main thread. ${remedy} ${reason}`
    this.#onError(new EngineError('JOB_WORKER_FAILED', message))
  }

  #receive(thread: Thread, answer: Answer | null): void {
    if (answer?.ironbarkJob !== this.#job.name || !this.#threads.includes(thread)) return
    thread.isLoaded = true
    if (answer.buffer) {
      thread.batch?.receive(answer.buffer, answer.failure)
      thread.batch = null
    }
    this.#deal()
    if (answer.buffer) this.#onAnswer()
  }

  /** Hands queued batches to idle workers. */
  #deal(): void {
    this.#queue = this.#queue.filter(({ state }) => state === 'sent')
    for (const thread of this.#threads) {
      if (!thread.isLoaded || thread.batch) continue
      thread.batch = this.#queue.shift() ?? null
      thread.waited = 0
      if (thread.batch) this.#post(thread, { ironbarkJob: this.#job.name, task: thread.batch.toTask() })
    }
  }

  #post({ worker }: Thread, request: Request): void {
    worker.postMessage(request, request.task ? [request.task.buffer] : [])
  }
}
