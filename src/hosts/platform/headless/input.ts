import type { Module } from '../../../core/modules/module.ts'
import { inputModule } from '../../../services/input/module.ts'
import type { GameOptions } from '../../game/options.ts'

/** Input with no devices: events come from `simulateInput` or from a module. */
export function headlessInput(options: GameOptions): Module {
  return inputModule({}, options.input)
}
