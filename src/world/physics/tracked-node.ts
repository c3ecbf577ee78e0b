import { declareBuiltIn } from '../../core/properties/table.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'

export const ON_MOVED: unique symbol = Symbol('onMoved')

/** The other ways to move a node all end in these setters. */
const TRACKED = ['x', 'y', 'position', 'rotation', 'scale', 'skew', 'topLevel'] satisfies (keyof Node2D)[]

/** A node that hears of every change to its own transform. */
export abstract class TrackedNode2D extends Node2D {
  static {
    declareBuiltIn(this)
  }

  abstract [ON_MOVED](): void

  static {
    for (const key of TRACKED) {
      const plain = Object.getOwnPropertyDescriptor(Node2D.prototype, key) as { set: (value: unknown) => void }
      const { set } = plain
      Object.defineProperty(this.prototype, key, {
        ...plain,
        set(this: TrackedNode2D, value: unknown) {
          set.call(this, value)
          this[ON_MOVED]()
        },
      })
    }
  }
}
