import { checkKeys, checkNumber, checkPositive, invalid } from '../checks.ts'
import { packColor } from '../math/color.ts'
import type { ColorLike } from '../math/index.ts'
import { type FontLike, fontSource } from '../text/font.ts'
import { defaultTheme } from './default-theme.ts'
import { StyleBox } from './style-box.ts'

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

/** A frozen copy of some items of a theme, checked now so that a bad one cannot fail in the middle of a frame. */
export function checkTheme(theme: Partial<Theme>): Readonly<Partial<Theme>> {
  const defaults = defaultTheme()
  const items = Object.entries(checkKeys('A theme', theme, Object.keys(defaults))).filter(([, v]) => v !== undefined)
  for (const [name, value] of items) {
    if (name === 'font') fontSource(value as FontLike)
    else if (name === 'fontSize') checkPositive(name, value as number)
    else if (name === 'fontWeight') checkNumber(name, value as number, 1, 1000)
    else if (name.endsWith('Color')) packColor(value as ColorLike)
    else if (name.startsWith('separation')) checkNumber(name, value as number)
    else if (typeof defaults[name as keyof Theme] === 'number') checkNumber(name, value as number, 0)
    else if (!(value instanceof StyleBox)) throw invalid(name, 'a flatBox() or a textureBox()', value)
  }
  return Object.freeze(Object.fromEntries(items))
}
