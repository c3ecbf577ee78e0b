import { type Mover, posesOf, scatter, type Spawn } from '../../stages/movers.ts'

export const FRAMES = 250

/** A crowd that grows evenly from nothing to its full size in FRAMES frames, as a wave of bullets does. */
export function swelling<Sprite extends Mover>(count: number, create: (spawn: Spawn) => Sprite) {
  const spawns = scatter(count)
  const members: Sprite[] = []
  return {
    members,
    grow(): void {
      const end = Math.min(count, members.length + Math.ceil(count / FRAMES))
      while (members.length < end) members.push(create(spawns[members.length]))
    },
    state: (): number[] => posesOf(members),
  }
}
