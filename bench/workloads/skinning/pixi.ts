import { Container, Matrix, Mesh, MeshGeometry } from 'pixi.js'
import { pixiStage } from '../../stages/pixi.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { BONE_LENGTH, bones, KEY_COUNT, LENGTH, spawns, triangles, vertices } from './scene.ts'

const rest = Float32Array.from(vertices.flatMap(({ position }) => [position.x, position.y]))
const uvs = Float32Array.from(vertices.flatMap(({ uv }) => [uv.x, uv.y]))
const indices = Uint32Array.from(triangles)
const restX = (bone: number): number => (bone < 0 ? 0 : restX(bones[bone].parent) + BONE_LENGTH)

// Only the weights above zero, each with its vertex in its bone's space.
const pulls = vertices.map(({ position, weights }) =>
  weights.flatMap((weight, bone) => (weight > 0 ? [[bone, weight, position.x - restX(bone), position.y]] : [])),
)
const pullCounts = Uint8Array.from(pulls, ({ length }) => length)
const pullRows = Float32Array.from(pulls.flat(2))

function skin(positions: Float32Array, worlds: Matrix[]): void {
  for (let vertex = 0, at = 0; vertex < pullCounts.length; vertex++) {
    let x = 0
    let y = 0
    for (let left = pullCounts[vertex]; left > 0; left--, at += 4) {
      const { a, b, c, d, tx, ty } = worlds[pullRows[at] | 0]
      x += (a * pullRows[at + 2] + c * pullRows[at + 3] + tx) * pullRows[at + 1]
      y += (b * pullRows[at + 2] + d * pullRows[at + 3] + ty) * pullRows[at + 1]
    }
    positions[vertex * 2] = x
    positions[vertex * 2 + 1] = y
  }
}

/** Batched meshes, skinned on the CPU. The bones stay off the stage, so that each is transformed only once. */
export async function live(setting: Setting): Promise<Trial> {
  const { stage, texture, render } = await pixiStage(setting)
  const worlds = bones.map(() => new Matrix())
  const all = spawns.map(({ x, y, speed }) => {
    const geometry = new MeshGeometry({ positions: rest.slice(), uvs, indices })
    geometry.batchMode = 'batch'
    stage.addChild(new Mesh({ geometry, texture, x, y }))
    const buffer = geometry.getBuffer('aPosition')
    return { joints: bones.map(() => new Container()), positions: geometry.positions, buffer, speed, time: 0 }
  })
  return {
    run() {
      for (const character of all) {
        character.time = (character.time + character.speed * DT) % LENGTH
        const place = (character.time / LENGTH) * KEY_COUNT
        const key = Math.floor(place)
        const t = place - key
        for (let i = 0; i < bones.length; i++) {
          const { keys, parent } = bones[i]
          const from = keys[key]
          const to = keys[(key + 1) % KEY_COUNT]
          const joint = character.joints[i]
          joint.rotation = from.rotation + (to.rotation - from.rotation) * t
          joint.position.set(from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t)
          joint.updateLocalTransform()
          if (parent < 0) worlds[i].copyFrom(joint.localTransform)
          else worlds[i].appendFrom(joint.localTransform, worlds[parent])
        }
        skin(character.positions, worlds)
        character.buffer.update()
      }
      render()
    },
    state: () => all.flatMap(({ positions }) => [...positions]),
  }
}
