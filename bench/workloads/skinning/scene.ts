import { bones } from '../keyframes/scene.ts'

export { bones, KEY_COUNT, LENGTH, spawns } from '../keyframes/scene.ts'

/** At rest, each bone is this many pixels along from its parent. */
export const BONE_LENGTH = 8

const SIDE = 5
const LIMB_BONES = 4

/** A grid of 5 by 5 for each of four limbs. A vertex follows the nearest bones of its limb. */
export const vertices = Array.from({ length: 100 }, (_, index) => {
  const [limb, along, across] = [Math.floor(index / SIDE ** 2), Math.floor(index / SIDE) % SIDE, index % SIDE]
  const pulls = bones.map((_, bone) =>
    Math.floor(bone / LIMB_BONES) === limb ? Math.max(0, 2 - Math.abs((bone % LIMB_BONES) + 0.5 - along)) : 0,
  )
  const total = pulls.reduce((sum, pull) => sum + pull)
  return {
    position: { x: (along + 1) * BONE_LENGTH, y: (across - 2) * 2 },
    uv: { x: across / (SIDE - 1), y: along / (SIDE - 1) },
    weights: pulls.map((pull) => pull / total),
  }
})

export const triangles = vertices.flatMap(({ uv }, i) =>
  uv.x < 1 && uv.y < 1 ? [i, i + 1, i + SIDE, i + SIDE, i + 1, i + SIDE + 1] : [],
)
