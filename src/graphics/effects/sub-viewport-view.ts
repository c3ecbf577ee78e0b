// What pointers need to know of a `SubViewportContainer`, apart from the class so that it stays out of other games.
import type { Viewport } from '../../core/scene/view/viewport.ts'
import type { DrawLayer } from '../draw-lists/draw-layer.ts'

/** A viewport and the layers that it draws, back to front. */
export interface View {
  readonly viewport: Viewport
  readonly layers: DrawLayer[]
}

/** The group of the nodes that show a view, with its screen coordinates as their own space. */
export const WINDOW_GROUP: unique symbol = Symbol('window')
export const VIEW: unique symbol = Symbol('view')

/** A member of `WINDOW_GROUP`. */
export interface WindowNode {
  [VIEW](): View | undefined
}
