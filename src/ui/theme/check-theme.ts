import { checkKeys, checkNumber, checkPositive, invalid } from '../../core/checks.ts'
import { packColor } from '../../core/math/color.ts'
import type { ColorLike } from '../../core/math/index.ts'
import { type FontLike, fontSource } from '../../graphics/text/font.ts'
import { defaultTheme } from './default-theme.ts'
import { StyleBox } from './style-box.ts'
import type { Theme } from './theme.ts'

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
