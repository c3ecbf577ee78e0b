import {
  createGame,
  type GameOptions,
  type InputEvent,
  Node,
  type Node2D,
  simulateInput,
  Sprite2D,
  Texture,
} from 'ironbark'
import { onTestFinished } from 'vitest'

const actions = {
  jump: ['Space', 'KeyW', 'PadA'],
  fire: ['MouseLeft'],
  left: ['KeyA', 'PadLeftStickLeft'],
  right: ['KeyD', 'PadLeftStickRight'],
  up: ['ArrowUp', 'PadLeftStickUp'],
  down: ['ArrowDown', 'PadLeftStickDown'],
} as const

export async function inputGame(options: GameOptions = {}) {
  const game = await createGame({ input: { actions }, ...options })
  onTestFinished(() => game.destroy())
  const log: string[] = []
  /** Steps a frame, and takes what it logged. */
  const frame = () => (game.step(), log.splice(0))
  return {
    game,
    tree: game.tree,
    scene: game.scene,
    input: game.tree.input,
    player: simulateInput(game.tree),
    log,
    frame,
  }
}

/** Logs its two input callbacks, and then runs the matching hook. */
export class Listener extends Node {
  log: string[]
  onInput = (_event: InputEvent): unknown => undefined
  onUnhandled = (_event: InputEvent): unknown => undefined

  constructor(name: string, log: string[]) {
    super({ name })
    this.log = log
  }

  override input(event: InputEvent) {
    this.log.push(`${this.name} input`)
    this.onInput(event)
  }

  override unhandledInput(event: InputEvent) {
    this.log.push(`${this.name} unhandled`)
    this.onUnhandled(event)
  }
}

export const box = (options: ConstructorParameters<typeof Sprite2D>[0] = {}, width = 100, height = width) =>
  new Sprite2D({ texture: Texture.fromImage({ width, height }), x: 200, y: 200, ...options })

const SIGNALS = [
  'pointerEntered',
  'pointerDown',
  'pointerMoved',
  'pointerUp',
  'clicked',
  'pointerCanceled',
  'pointerExited',
] as const

/** Logs a node's pointer signals as `name down`, `name clicked` and so on. */
export function watch<T extends Node2D>(
  node: T,
  log: string[],
  only: readonly (typeof SIGNALS)[number][] = SIGNALS,
): T {
  for (const name of only)
    node[name].connect(() => log.push(`${node.name} ${name.replace('pointer', '').toLowerCase()}`))
  return node
}
