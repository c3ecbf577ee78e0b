import { Registry } from '../../core/modules/registry.ts'
import type { InputEvent } from '../../core/scene/nodes/callbacks.ts'
import type { SceneTree } from '../../core/scene/tree/scene-tree.ts'
import type { InputControl } from './controls.ts'

/** A device's handle on its game. */
export interface InputPort {
  readonly tree: SceneTree
  /** Queues an event for the next dispatch. It must be plain data that survives JSON. */
  emit(event: InputEvent): void
  /** Whether the game uses a control, so that the browser's own action for it should be prevented. */
  uses(control: InputControl): boolean
  /** Runs `poll` at the start of each frame, before events are dispatched. Call it while the device starts. */
  onPoll(poll: () => void): void
  /** Runs `cleanup` when the game stops. Call it while the device starts. */
  onStop(cleanup: () => void): void
}

/** Starts a source of input for one game. */
export type InputDevice = (port: InputPort) => void

/** Sources of input. Register one at the `servers` level. */
export const InputDevices: Registry<InputDevice> = /* @__PURE__ */ new Registry('input device', 'servers')
