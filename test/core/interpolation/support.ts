import { type Node, Node2D, type Options, v } from 'ironbark'
import { views } from '../../../src/core/kernel/index.ts'
import { CORE, SLOT } from '../../../src/core/scene/nodes/symbols.ts'
import { setUp } from '../scene/support.ts'

/** A node that runs `move` in each physics step. */
export class Mover extends Node2D {
  move: (node: Mover, dt: number) => unknown

  constructor(move: Mover['move'], options?: Options<Node2D>) {
    super(options)
    this.move = move
  }

  override physicsProcess(dt: number) {
    this.move(this, dt)
  }
}

/** A game, and `frame`, which advances it and returns what the renderer was given. */
export async function display() {
  const { game, scene, tree } = await setUp()
  let drawn
  tree[CORE].hooks.add('draw', () => {
    const [origin, axes, view] = [views.origin.slice(), views.axes.slice(), tree.viewport.canvasTransform]
    const at = (node: Node) => v(origin[node[SLOT] * 2], origin[node[SLOT] * 2 + 1])
    const axesOf = (node: Node) => [...axes.subarray(node[SLOT] * 4, node[SLOT] * 4 + 4)]
    drawn = { at, axesOf, onScreen: (node: Node) => view.apply(at(node)) }
  })
  const frame = (steps: number) => (game.advance(steps / 60), drawn)
  return { game, scene, tree, frame }
}
