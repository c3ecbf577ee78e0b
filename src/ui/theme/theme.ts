import type { ColorLike } from '../../core/math/index.ts'
import type { FontLike } from '../../graphics/text/font.ts'
import type { StyleBox } from './style-box.ts'

/** Everything about how controls look. Lengths are in pixels. */
export interface Theme {
  font: FontLike
  fontSize: number
  /** From 1 to 1000, as in CSS. */
  fontWeight: number
  textColor: ColorLike
  disabledTextColor: ColorLike
  outlineWidth: number
  outlineColor: ColorLike
  /** The gap between the children of a box or a grid, side by side. */
  separationX: number
  /** The same, one above another. */
  separationY: number
  /** The gap between a button's text and its icon or check box. */
  iconGap: number
  /** Drawn over the control that has the focus, unless a pointer gave it. */
  focusRing: StyleBox

  /** Behind a `Panel` or a `PanelContainer`. */
  panel: StyleBox

  /** Its padding sizes a button in every state. */
  button: StyleBox
  buttonHover: StyleBox
  buttonPressed: StyleBox
  buttonDisabled: StyleBox

  checkSize: number
  check: StyleBox
  checkHover: StyleBox
  checkOn: StyleBox
  /** The colour of the mark over `checkOn`. */
  checkMarkColor: ColorLike

  sliderThickness: number
  sliderTrack: StyleBox
  sliderFill: StyleBox
  sliderKnobSize: number
  sliderKnob: StyleBox
  sliderKnobHover: StyleBox

  /** Its padding is the bar's minimum size. */
  progressTrack: StyleBox
  progressFill: StyleBox

  scrollBarWidth: number
  scrollTrack: StyleBox
  scrollThumb: StyleBox
  scrollThumbHeld: StyleBox
}
