import { Suspension } from '../../core/scene/scripts/resuming.ts'
import type { TreeCore } from '../../core/scene/tree/tree-core.ts'

/** A promise that knows whether anyone waits for it. */
class WatchedPromise<T> extends Promise<T> {
  isAwaited = false

  // oxlint-disable-next-line unicorn/no-thenable -- `await`, `catch` and `finally` all come through here.
  override then<A = T, B = never>(
    onValue?: ((value: T) => A | PromiseLike<A>) | null,
    onError?: ((error: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.isAwaited = true
    return super.then(onValue, onError)
  }
}

/** The result of work that a script may start and forget. Its failure is never an unhandled rejection. */
export class Outcome<T> {
  resolve!: (value: T) => void
  reject!: (error: unknown) => void
  readonly #promise: WatchedPromise<T>

  constructor(game: TreeCore) {
    const script = new Suspension(game)
    this.#promise = new WatchedPromise<T>((resolve, reject) => {
      this.resolve = (value) => script.resume(() => resolve(value))
      this.reject = (error) => script.resume(() => reject(error))
    })
    void Promise.prototype.then.call(this.#promise, undefined, () => {})
  }

  get promise(): Promise<T> {
    return this.#promise
  }

  get isAwaited(): boolean {
    return this.#promise.isAwaited
  }
}
