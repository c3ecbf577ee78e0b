import { CanvasLayer, createGame, type InputEvent, Node, simulateInput, v } from 'ironbark'
import { Control, ui, type UiOptions } from 'ironbark/ui'
import { onTestFinished } from 'vitest'

/** Notes the events that the UI lets through. */
class World extends Node {
  heard: string[] = []

  override unhandledInput(event: InputEvent) {
    this.heard.push(event.type)
  }
}

/** A 1280 x 720 game with a layer for controls. */
export async function uiGame(options?: UiOptions, viewport = {}) {
  const game = await createGame({ modules: [ui(options)], viewport })
  onTestFinished(() => game.destroy())
  const world = game.scene.add(new World())
  const layer = game.scene.add(new CanvasLayer())
  /** Runs a frame, and returns what the world heard in it. */
  const frame = () => (game.step(), world.heard.splice(0))
  return { game, tree: game.tree, layer, player: simulateInput(game.tree), frame }
}

export const cell = (width: number, height: number, options: ConstructorParameters<typeof Control>[0] = {}) =>
  new Control({ minSize: v(width, height), ...options })

export const rectOf = ({ x, y, size }: Control) => [x, y, size.x, size.y]

export const middleOf = (control: Control) => control.toGlobal(control.getRect().center)

export function fill<T extends Control>(parent: T, ...children: Control[]): T {
  for (const child of children) parent.add(child)
  return parent
}

export const rectsIn = (parent: Control) => parent.children.map((child) => rectOf(child as Control))

/** Counts a signal's emissions. */
export function counter(signal: { connect(listener: () => unknown): unknown }) {
  const seen = { count: 0 }
  signal.connect(() => seen.count++)
  return seen
}
