import type { Body } from './body.ts'

/** Bodies that await one kind of work, each once, in the order in which they came. Unlike a Set, it allocates nothing. */
export class Backlog {
  readonly #bit: number
  readonly #bodies: (Body | null)[] = []
  #next = 0
  #count = 0
  #departed = 0

  /** `id` tells it from the other backlogs of a space. */
  constructor(id: number) {
    this.#bit = 1 << id
  }

  add(body: Body): void {
    if (body.queued & this.#bit) return
    body.queued |= this.#bit
    this.#bodies[this.#count++] = body
  }

  /** Visits every body, those that are added meanwhile too. */
  drain(visit: (body: Body) => void): void {
    while (this.#next < this.#count) {
      const body = this.#bodies[this.#next]!
      this.#bodies[this.#next++] = null
      body.queued &= ~this.#bit
      visit(body)
    }
    this.#next = this.#count = this.#departed = 0
  }

  /** For a backlog that may go undrained for long: lets go of the bodies that have left, once they are half of it. */
  noteDeparture(): void {
    if (++this.#departed * 2 <= this.#count) return
    const staying: Body[] = []
    this.drain((body) => body.space && staying.push(body))
    for (const body of staying) this.add(body)
  }
}
