import { AnimationGraph, type AnimationDefinition, type AnimationGraphDefinition, AnimationLibrary } from 'ironbark'
import { AnimationPlayer, AnimationTree, Node2D } from 'ironbark'
import { gameWith } from '../../resources/assets/support.ts'
import { everything } from '../../formats/packed/support.ts'

export class Actor extends Node2D {
  notes: unknown[] = []
  look = ''
  armed = false
  note(what: unknown) {
    this.notes.push(what)
  }
}

export const hold = (x: number, length = 1): AnimationDefinition => ({
  length,
  loopMode: 'linear',
  tracks: { '.:x': [[0, x]] },
})
export const ramp = (path: string, to: number, length = 1) => ({
  length,
  tracks: { [path]: [[0, 0] as const, [length, to] as const] },
})
export const notesAt = (name: string, ...times: number[]) =>
  times.map((time) => ({ time, method: 'note', args: [`${name} ${time}`] }))

/** An actor whose tree drives a player, and a log of the tree's signals. */
export async function stage(clips: Record<string, AnimationDefinition>, definition: AnimationGraphDefinition) {
  const game = await gameWith({}, { modules: [everything({ Actor })] })
  const actor = game.scene.add(new Actor())
  const player = actor.add(new AnimationPlayer({ library: new AnimationLibrary(clips) }))
  const tree = actor.add(new AnimationTree({ graph: new AnimationGraph(definition), target: player }))
  player.owner = tree.owner = actor
  const log: string[] = []
  tree.stateStarted.connect((name) => log.push(`+${name}`))
  tree.stateFinished.connect((name) => log.push(`-${name}`))
  tree.oneShotFinished.connect((name) => log.push(`!${name}`))
  const xAfter = (steps: number) => (game.step(steps), +actor.x.toFixed(6))
  return { game, actor, player, tree, log, xAfter }
}
