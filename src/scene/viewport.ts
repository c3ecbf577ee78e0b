import { checkKeys, checkPositive } from '../checks.ts'
import { Color, type ColorLike, Rect2, Transform2D, Vector2, type Vector2Like } from '../math/index.ts'
import type { Camera2D } from './camera2d.ts'
import { Node } from './node.ts'
import type { NodeRecord } from './record.ts'
import { RECORD } from './symbols.ts'

/** The enabled cameras in a viewport. The first is current. */
export const CAMERAS: unique symbol = Symbol('cameras')
/** A camera's transform from the world to a viewport of a given size. */
export const VIEW_TRANSFORM: unique symbol = Symbol('viewTransform')

/** The game's screen. */
export interface ViewportOptions {
  /** The design width, in the game's pixels. Default 1280. */
  width?: number
  /** The design height. Default 720. */
  height?: number
  /** The colour behind everything. Default black. */
  background?: ColorLike
}

/** A screen that nodes are drawn on. Screen coordinates are in design pixels, from its top left corner. */
export class Viewport extends Node {
  readonly [CAMERAS]: Camera2D[] = []
  readonly #size: Vector2
  #background: Color

  constructor(options: ViewportOptions = {}) {
    const {
      width = 1280,
      height = 720,
      background = 0,
    } = checkKeys('viewport', options, ['width', 'height', 'background'])
    const size = new Vector2(checkPositive('viewport.width', width), checkPositive('viewport.height', height))
    super()
    this.#size = size
    this.#background = Color.from(background)
  }

  /** The size of what is shown, in design pixels. */
  get size(): Vector2 {
    return this.#size
  }

  /** What is shown, in screen coordinates. */
  get visibleRect(): Rect2 {
    return new Rect2(0, 0, this.size.x, this.size.y)
  }

  /** The colour behind everything. */
  get background(): Color {
    return this.#background
  }
  set background(color: ColorLike) {
    this.#background = Color.from(color)
  }

  /** The current camera. With none, world and screen coordinates are the same. */
  get camera(): Camera2D | null {
    return this[CAMERAS][0] ?? null
  }

  /** From world to screen coordinates. */
  get canvasTransform(): Transform2D {
    return this.camera?.[VIEW_TRANSFORM](this.size) ?? Transform2D.IDENTITY
  }

  /** The point of the world that is shown at a point of the screen. */
  screenToWorld(point: Vector2Like): Vector2 {
    return this.canvasTransform.applyInverse(point)
  }

  /** Where a point of the world is shown. */
  worldToScreen(point: Vector2Like): Vector2 {
    return this.canvasTransform.apply(point)
  }
}

/** The nearest viewport above a node that is inside a tree, or the root itself. */
export function viewportOf(node: Node): Viewport {
  let at: NodeRecord | null = node[RECORD].parent
  while (at && !(at.node instanceof Viewport)) at = at.parent
  return (at?.node as Viewport | undefined) ?? node.tree.root
}
