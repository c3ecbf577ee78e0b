// Finds the objects in a script's fields that each copy's constructor provides by itself.
import type { Property } from '../../../core/properties/table.ts'
import { Node } from '../../../core/scene/nodes/node.ts'
import { Signal } from '../../../core/scene/scripts/signal.ts'
import { isComposite, isLeaf, isSameCode, memberAt, membersOf } from '../values/live-values.ts'
import { isCollection, isObject, type MemberPath, MOST_NESTING } from '../values/stored-values.ts'

/** How often a class is constructed to tell an object that it makes, one that it always takes and one that it picks. */
const SAMPLES = 16

/** Where a copy has its own counterpart of an object. */
export interface Home {
  readonly node: Node
  readonly path: MemberPath
  /** Whether the counterpart needs the original's state too. */
  readonly isRestored: boolean
}

/** Walks a node's values beside those of its twin, which is as the constructor left it. */
export class Counterparts {
  readonly homes = new Map<unknown, Home>()
  readonly #samples = new Map<object, Node[]>()
  /** For each composite gone through, whether it holds something that ties it to its node. */
  readonly #isTied = new Map<object, boolean>()
  /** The twins' objects, each of which can stand for only one. */
  readonly #paired = new Set<object>()

  pair(node: Node, twin: Node, { key, read }: Property): void {
    this.#pair(node, [key], read!.call(node), read!.call(twin))
  }

  dispose(): void {
    for (const samples of this.#samples.values()) for (const sample of samples) sample.free()
  }

  /** Returns whether the twin's value holds a closure, a signal or a node of its own. */
  #pair(node: Node, path: MemberPath, ours: unknown, theirs: unknown): boolean {
    if (isLeaf(ours) || path.length > MOST_NESTING) return false
    if (ours instanceof Node) return theirs instanceof Node && theirs !== ours
    if (ours === theirs) {
      const isAlwaysTaken = (): boolean => this.#samplesAt(node, path).every((sample) => sample === ours)
      if (!this.homes.has(ours) && isAlwaysTaken()) this.homes.set(ours, { node, path, isRestored: false })
      return false
    }
    if (ours instanceof Signal ? theirs instanceof Signal : isSameCode(ours, theirs)) {
      if (!this.homes.has(ours)) this.homes.set(ours, { node, path, isRestored: false })
      return true
    }
    if (!isComposite(ours) || !isObject(theirs) || ours.constructor !== theirs.constructor) return false
    if (this.homes.has(ours) || this.#isTied.has(ours)) return this.#isTied.get(ours) ?? false
    if (this.#paired.has(theirs)) return false
    this.#paired.add(theirs)
    this.#isTied.set(ours, false)
    const counterparts = new Map(membersOf(theirs))
    const ties = membersOf(ours).filter(([at, member]) => this.#pair(node, [...path, at], member, counterparts.get(at)))
    if (ties.length === 0) return false
    this.#isTied.set(ours, true)
    if (isCollection(ours)) return true
    // Changing one that was picked from a table would change it for everybody.
    const made = [theirs, ...this.#samplesAt(node, path).filter(isObject)]
    if (new Set(made).size === made.length) this.homes.set(ours, { node, path, isRestored: true })
    else for (const [at, member] of ties) if (this.homes.get(member)?.path.at(-1) === at) this.homes.delete(member)
    return true
  }

  #samplesAt(node: Node, path: MemberPath): unknown[] {
    const type = node.constructor as new () => Node
    let samples = this.#samples.get(type)
    if (!samples) {
      this.#samples.set(type, (samples = []))
      try {
        while (samples.length < SAMPLES) samples.push(new type())
      } catch {
        // A constructor's child may need arguments. Its twin is then the only sample.
      }
    }
    return samples.map((sample) => memberAt(sample, path))
  }
}
