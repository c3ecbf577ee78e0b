import { type Body, scatter, seededRandom, type Spawn } from '../../stages/movers.ts'
import { DT, type Size, VIEW } from '../../stages/view.ts'

export const SPEED = 70
/** The share of the way from its velocity to the one that it wants that a chaser covers in a second. */
export const AGILITY = 2
export const SQUAD_SIZE = 50

export const FIELD: Size = { width: VIEW.width * 3, height: VIEW.height * 3 }
/** The pose of the node that holds the nested scene. */
export const LEVEL = { x: 160, y: -40, rotation: 0.05, scale: 0.9 }

/** Makes a chaser for each seeded place, from one of `scripts`. */
export function populate<Script, Chaser>(
  count: number,
  scripts: Script[],
  make: (script: Script, at: Spawn) => Chaser,
) {
  const random = seededRandom(2)
  return scatter(count, FIELD).map((at) => make(scripts[Math.floor(random() * scripts.length)], at))
}

/** Each squad's drift, and its members' places within it. */
export function squadsOf(count: number): { spawn: Spawn; members: Spawn[] }[] {
  const random = seededRandom(3)
  return scatter(Math.ceil(count / SQUAD_SIZE), FIELD).map((spawn, i) => ({
    spawn,
    members: scatter(Math.min(SQUAD_SIZE, count - i * SQUAD_SIZE), { width: 200, height: 200 }, random),
  }))
}

/** Returns a function that takes the hero a frame farther round the middle of the field. */
export function roaming(hero: Body): () => void {
  let time = 0
  return () => {
    time += DT
    hero.x = FIELD.width / 2 + 900 * Math.cos(time / 3)
    hero.y = FIELD.height / 2 + 600 * Math.sin(time / 3)
  }
}
