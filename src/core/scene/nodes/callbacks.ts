import { ON_NOTIFICATION, ON_PROCESS, ON_REDRAW } from './symbols.ts'

/** Every kind of input event, by type. The input feature fills this in. */
export interface InputEvents {}

/** What `input` and `unhandledInput` receive. Narrow it by its `type`. */
export type InputEvent = InputEvents[keyof InputEvents]

/** What a script may override. None needs `super`. */
export class NodeCallbacks {
  /** Runs each time the node enters a tree, before its children do. */
  enterTree(): void | Promise<void> {}

  /** Runs once, the first time that the node and its whole branch are in a tree. Children are ready first. */
  ready(): void | Promise<void> {}

  /** Runs every frame, with the scaled seconds since the last one. Overriding it switches it on. */
  process(_dt: number): void | Promise<void> {}

  /** Runs 60 times a second, with the scaled length of the step in seconds. Overriding it switches it on. */
  physicsProcess(_dt: number): void | Promise<void> {}

  /** Runs each time the node leaves its tree, after its children have. It still has its tree, parent and groups. */
  exitTree(): void | Promise<void> {}

  /** Receives each of the node's `NOTIFICATION` numbers, and those sent with `notifyGroup`. */
  notification(_what: number): void {}

  /** Receives each input event at the start of a frame, before the UI, in reverse tree order. */
  input(_event: InputEvent): void | Promise<void> {}

  /** Receives the input events that neither an `input` callback nor the UI has handled. */
  unhandledInput(_event: InputEvent): void | Promise<void> {}

  [ON_NOTIFICATION](_what: number): void {}

  [ON_PROCESS](_dt: number): void {}

  [ON_REDRAW](): void {}
}
