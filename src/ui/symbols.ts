// What built-in controls override. As symbols, they cannot clash with a script's fields.

/** A control's `LayoutBox`. */
export const BOX: unique symbol = Symbol('box')
/** A container's `ChildList`. */
export const LIST: unique symbol = Symbol('list')
/** Returns the least size that a control's content needs. It runs after `queueLayout`, or a change to its children. */
export const MEASURE: unique symbol = Symbol('measure')
/** Places a container's children, or fits other content to a new size. It runs after `MEASURE` or a resize. */
export const ARRANGE: unique symbol = Symbol('arrange')
/** Draws a style box over a rectangle. */
export const DRAW: unique symbol = Symbol('draw')
/** Hears a press of the left button or a finger, from start to end. */
export const ON_PRESS: unique symbol = Symbol('onPress')
/** Says whether the control wants a finger that has begun to move along an axis, or with null has just landed. */
export const TAKES_DRAG: unique symbol = Symbol('takesDrag')
/** Hears the wheel, and returns whether it moved anything. */
export const ON_WHEEL: unique symbol = Symbol('onWheel')
/** Hears Enter, Space or the A button while the control has the focus. */
export const ON_ACCEPT: unique symbol = Symbol('onAccept')
/** Hears a direction while the control has the focus, and returns whether it used it. */
export const ON_DIRECTION: unique symbol = Symbol('onDirection')
/** Hears that a control below this one has taken the focus. */
export const ON_FOCUS_WITHIN: unique symbol = Symbol('onFocusWithin')
