import type { Module } from '../../core/modules/module.ts'
import { CORE } from '../../core/scene/nodes/symbols.ts'
import { Token } from '../../core/scene/tree/services.ts'
import { type InputDevice, InputDevices, type InputPort } from './devices.ts'
import { Dispatcher, INPUT_PIPELINE } from './dispatcher.ts'
import { Input } from './input.ts'
import { type InputOptions, InputState } from './state.ts'

const INPUT: Token<Input> = /* @__PURE__ */ new Token('input')

/** Provides `tree.input`, starts the registered devices, and dispatches their events each frame. */
export function inputModule(devices: Readonly<Record<string, InputDevice>>, options: InputOptions = {}): Module {
  return {
    name: 'input',
    start: {
      core(context) {
        const core = context.tree[CORE]
        const state = new InputState(options, core.clock)
        const dispatcher = new Dispatcher(core, state)
        context.provide(INPUT_PIPELINE, dispatcher)
        context.provide(INPUT, new Input(core, state, dispatcher))
      },
      servers(context) {
        for (const [name, device] of Object.entries(devices)) context.register(InputDevices, name, device)
      },
      scene(context) {
        const { tree, onStop } = context
        const dispatcher = tree.get(INPUT_PIPELINE) as Dispatcher
        const port: InputPort = {
          tree,
          emit: (event) => dispatcher.enqueue(event, false),
          uses: (control) => dispatcher.uses(control),
          onPoll: (poll) => context.onFrame('poll', poll),
          onStop,
        }
        for (const start of context.entries(InputDevices).values()) start(port)
        context.onFrame('input', () => dispatcher.flush())
      },
    },
  }
}
