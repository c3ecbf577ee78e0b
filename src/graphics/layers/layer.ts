import { checkNumber } from '../../core/checks.ts'
import { clamp, Transform2D, Vector2 } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import type { LayerStyle } from '../draw-lists/draw-layer.ts'
import { FixedNode } from './fixed-node.ts'
import { parallaxShift } from './parallax-shift.ts'
import type { LayerSettings } from './read-table.ts'

/** Makes a layer's style, given its place in the draw order. */
export const STYLE: unique symbol = Symbol('style')

/** One of the game's named layers. Add nodes to it, or name it in a node's `drawLayer`. */
export class Layer extends FixedNode {
  static {
    declareBuiltIn(this, {
      alpha: 'number',
      visible: 'boolean',
      space: { stored: false, hidden: true },
      persistent: { stored: false, hidden: true },
    })
  }

  /** Whether it and the layers inside it are drawn, and can be clicked. Default true. */
  visible = true
  /** Whether the camera moves it, or its coordinates are the screen's. */
  readonly space: 'world' | 'screen'
  /** Whether its nodes outlive a scene change. */
  readonly persistent: boolean
  readonly #parallax: Vector2
  readonly #outer: Layer | null
  #alpha = 1

  /** Made from the game's `layers` option. */
  constructor(name: string, { space, persistent, parallax }: LayerSettings, outer: Layer | null) {
    super({ name })
    this.space = space
    this.persistent = persistent
    this.#parallax = parallax
    this.#outer = outer
  }

  /** The opacity of all that it and the layers inside it draw, from 0 to 1. Default 1. */
  get alpha(): number {
    return this.#alpha
  }
  set alpha(alpha: number) {
    this.#alpha = checkNumber('alpha', alpha)
  }

  /** Whether neither it nor a layer around it is hidden. */
  get isVisibleInTree(): boolean {
    return this.visible && (this.#outer?.isVisibleInTree ?? true)
  }

  /** The nodes that were added to it: its children, less the layers inside it. */
  get nodes(): Node[] {
    return this.children.filter((child) => !(child instanceof Layer))
  }

  /** Calls `queueFree` on its nodes and those of the layers inside it. A node that only draws here stays. */
  clear(): void {
    for (const child of this.children) {
      if (child instanceof Layer) child.clear()
      else child.queueFree()
    }
  }

  [STYLE](order: number): LayerStyle {
    return {
      order: () => order,
      isVisible: () => this.isVisibleInTree,
      alpha: () => this.#opacity(),
      toScreen: (world) => this.#toScreen(world),
    }
  }

  #opacity(): number {
    return clamp(this.#alpha, 0, 1) * (this.#outer ? this.#outer.#opacity() : 1)
  }

  #toScreen(world: Transform2D): Transform2D {
    if (this.space === 'screen') return Transform2D.IDENTITY
    if (this.#parallax.equals(Vector2.ONE)) return world
    const { x, y } = parallaxShift(world, this.tree.root.size, this.#parallax)
    return world.mul(new Transform2D(1, 0, 0, 1, x, y))
  }
}
