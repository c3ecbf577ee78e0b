import { Node } from 'ironbark'

declare module 'ironbark' {
  interface StorageRegistry {
    best: number
  }
}

/** An autoload that keeps the best score. Submit every change of score, since a player may leave at any moment. */
export class HighScore extends Node {
  best = 0
  #isSaved = true

  /** What to tell a player who has set a record. */
  get news(): string {
    return this.#isSaved ? 'A new best!' : 'Your best, but not saved'
  }

  override ready(): void {
    this.#load()
  }

  /** Returns whether the score is a record. */
  submit(score: number): boolean {
    // Another tab may have done better.
    if (score > this.best) this.#load()
    if (score <= this.best) return false
    const { storage } = this.tree
    this.best = score
    this.#isSaved = storage.set('best', score) && storage.isDurable
    return true
  }

  #load(): void {
    const { storage } = this.tree
    const saved = storage.get('best', 0)
    // A damaged record would block every later one. One from a newer version of the game must stay.
    if (storage.isDamaged('best') || typeof saved !== 'number') storage.remove('best')
    else this.best = Math.max(this.best, saved)
  }
}
