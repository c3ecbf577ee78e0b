import type { Module } from '../../../core/modules/module.ts'
import { inputModule } from '../../../services/input/module.ts'
import type { GameOptions } from '../../game/options.ts'
import { gamepads } from './devices/gamepads.ts'
import { keyboard } from './devices/keyboard.ts'
import { pointers } from './devices/pointers.ts'
import { visibility } from './devices/visibility.ts'

/** Input from the page's keyboard, mouse, touch screen and gamepads. */
export function browserInput(options: GameOptions, canvas: HTMLCanvasElement): Module {
  return inputModule({ keyboard, pointers: (port) => pointers(port, canvas), gamepads, visibility }, options.input)
}
