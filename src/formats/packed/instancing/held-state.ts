// An original's `ready` has had its effect, and that is in the saved state. A copy's must not have it a second time,
// nor undo what has happened since, so the copy's state is held from before it enters a tree until it is ready.
import type { Property } from '../../../core/properties/table.ts'
import type { Node } from '../../../core/scene/nodes/node.ts'
import { isComposite, isLeaf, isSameValue, isSelfContained, storedStateOf } from '../values/live-values.ts'
import { writableProperty } from '../values/properties.ts'
import { mapContents, mapValue, standardClassOf } from '../values/stored-values.ts'
import { setContents } from './copies.ts'
import type { Step } from './plan.ts'

const copyOf = (value: unknown): unknown => mapValue(value, (leaf) => leaf)

export class HeldState {
  readonly #restores: (() => void)[] = []

  /** Holds the properties that the scene has set. One that a later version of the class has added is left to `ready`. */
  holdNode(node: Node, { defaults, properties }: Step, isOwnObject: (value: unknown) => boolean): void {
    for (const stage of [0, 1]) {
      for (const { key } of [...defaults[stage].list, ...properties[stage].list]) {
        const property = writableProperty(node, key)
        if (!property?.read || property.afterReady) continue
        const value = property.read.call(node)
        if (stage === 0) this.#holdValue(node, property, value, () => node.isFreed)
        else if (isOwnObject(value)) this.#holdObjectIn(node, property, value as object)
      }
    }
  }

  /** For an object that the scene has made or restored. */
  holdObject(object: object): void {
    for (const property of storedStateOf(object)) this.#holdValue(object, property, property.read!.call(object))
    if (!standardClassOf(object)) return
    const contents = mapContents(object, (member) => member)
    this.#restores.push(() => setContents(object, contents))
  }

  /** Objects come first, so that their state is right when a property passes it on. */
  restore(): void {
    for (const restore of this.#restores) restore()
  }

  #holdValue(holder: object, { read, write }: Property, value: unknown, isGone = (): boolean => false): void {
    if (!isSelfContained(value)) return
    const held = copyOf(value)
    this.#restores.push(() => {
      if (isGone()) return
      const present = read!.call(holder)
      // An empty field may be waiting for what only `ready` can make.
      if (!isSameValue(present, held) && ((held ?? null) !== null || isLeaf(present))) write!.call(holder, held)
    })
  }

  /** An object that `ready` has put in its place stays, since listeners may know it, and gets the held one's state. */
  #holdObjectIn(node: Node, { read }: Property, held: object): void {
    this.#restores.push(() => {
      const present = node.isFreed ? held : read!.call(node)
      if (present === held || !isComposite(present) || present.constructor !== held.constructor) return
      for (const { read, write } of storedStateOf(held)) {
        const member = read!.call(held)
        if (isLeaf(member) || isComposite(member)) write!.call(present, member)
      }
      if (standardClassOf(held)) setContents(present, held)
    })
  }
}
