import { type AnimationKey, AnimationLibrary, AnimationPlayer, BakedAnimation, BakedMesh2D, Bone2D } from 'ironbark'
import { Mesh2D, MeshData, Node2D, Skeleton2D, Sprite2D, type Texture } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import { type Class, scatter } from '../../stages/movers.ts'
import { VIEW } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { BONE_LENGTH, bones, LENGTH, spawns, triangles, vertices } from './scene.ts'

const pathOf = (bone: number): string => `${bones[bone].parent < 0 ? '' : `${pathOf(bones[bone].parent)}/`}Bone${bone}`

const mesh = new MeshData({
  vertices: vertices.map(({ position }) => position),
  uv: vertices.map(({ uv }) => uv),
  triangles,
  bones: Object.fromEntries(bones.map((_, bone) => [pathOf(bone), vertices.map(({ weights }) => weights[bone])])),
})

const tracks: Record<string, AnimationKey[]> = {}
bones.forEach(({ keys }, bone) => {
  tracks[`Skeleton/${pathOf(bone)}:rotation`] = keys.map(({ time, rotation }) => [time, rotation])
  tracks[`Skeleton/${pathOf(bone)}:position`] = keys.map(({ time, x, y }) => [time, { x, y }])
})
const library = new AnimationLibrary({ dance: { length: LENGTH, loopMode: 'linear', tracks } })

function character(texture: Texture): Mesh2D {
  const skin = new Mesh2D({ mesh, texture, skeleton: 'Skeleton' })
  const skeleton = skin.add(new Skeleton2D({ name: 'Skeleton' }))
  const joints: Node2D[] = []
  for (const { parent } of bones)
    joints.push((joints[parent] ?? skeleton).add(new Bone2D({ name: `Bone${joints.length}`, x: BONE_LENGTH })))
  return skin
}

export async function live(setting: Setting, offset = 0): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const all = spawns.map(({ x, y, speed }) => {
    const skin = scene.add(Object.assign(character(texture), { x: x + offset, y }))
    skin.add(new AnimationPlayer({ library, autoplay: 'dance', speedScale: speed }))
    return skin
  })
  return { run: step, state: () => all.flatMap((skin) => skin.getDeformedVertices().flatMap(({ x, y }) => [x, y])) }
}

function walking<Base extends Class<Node2D>>(base: Base) {
  return class extends base {
    pace = 0

    override process(dt: number): void {
      this.x = (this.x + this.pace * dt + VIEW.width) % VIEW.width
    }
  }
}

function walkers(scene: Node2D, step: () => void, make: (index: number) => Node2D): Trial {
  const all = scatter(10_000).map(({ x, y, vx }, i) => scene.add(Object.assign(make(i), { x, y, pace: vx })))
  return { run: step, state: () => all.map(({ x }) => x) }
}

export async function baked(setting: Setting): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const baked = new BakedAnimation({ model: () => character(texture), library })
  const Walker = walking(BakedMesh2D)
  return walkers(scene, step, (i) => new Walker({ baked, animationTime: i * 0.37, speedScale: 0.75 + (i % 9) / 16 }))
}

export async function sprites(setting: Setting): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const Walker = walking(Sprite2D)
  return walkers(scene, step, () => new Walker({ texture }))
}
