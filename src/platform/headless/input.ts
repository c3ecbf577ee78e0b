import type { GameOptions } from '../../game/options.ts'
import { inputModule } from '../../input/module.ts'
import type { Module } from '../../modules/module.ts'

/** Input with no devices: events come from `simulateInput` or from a module. */
export function headlessInput(options: GameOptions): Module {
  return inputModule({}, options.input)
}
