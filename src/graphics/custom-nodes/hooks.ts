// The methods that an extension overrides. Their keys are symbols, which leaves every name to the scripts that extend it.

/** Runs on a `QuadNode2D` or a `StripNode2D` each time it enters a tree, before a script's `enterTree`. */
export const ON_ENTER_TREE: unique symbol = Symbol('onEnterTree')
/** Runs on a `QuadNode2D` or a `StripNode2D` each time it leaves its tree, after a script's `exitTree`. */
export const ON_EXIT_TREE: unique symbol = Symbol('onExitTree')
/** Runs on a `QuadNode2D` or a `StripNode2D` that is about to be freed, and may still be in its tree. */
export const ON_FREE: unique symbol = Symbol('onFree')
/** Says what a `QuadNode2D` or a control shows. It runs before the node is first drawn, and after `queueRedraw`. */
export const ON_DRAW: unique symbol = Symbol('onDraw')
/** Tells a `StripNode2D` what its cameras are about to draw, in each frame in which it is visible. */
export const ON_VIEW: unique symbol = Symbol('onView')
