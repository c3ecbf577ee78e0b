import { AnimationLibrary, type AnimationKey, AnimationPlayer, Node2D, Sprite2D } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import type { Setting, Trial } from '../../workload.ts'
import { bones, LENGTH, spawns } from './scene.ts'

const pathOf = (bone: number): string => (bone < 0 ? '.' : `${pathOf(bones[bone].parent)}/Bone${bone}`)

export async function figures(setting: Setting): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const tracks: Record<string, AnimationKey[]> = {}
  bones.forEach(({ keys }, bone) => {
    tracks[`${pathOf(bone)}:rotation`] = keys.map(({ time, rotation }) => [time, rotation])
    tracks[`${pathOf(bone)}:position`] = keys.map(({ time, x, y }) => [time, { x, y }])
  })
  const library = new AnimationLibrary({ dance: { length: LENGTH, loopMode: 'linear', tracks } })
  const all = spawns.flatMap(({ x, y, speed }) => {
    const figure = scene.add(new Node2D({ x, y }))
    const parts: Node2D[] = []
    for (const { parent } of bones)
      parts.push((parts[parent] ?? figure).add(new Sprite2D({ texture, name: `Bone${parts.length}` })))
    figure.add(new AnimationPlayer({ library, autoplay: 'dance', speedScale: speed }))
    return parts
  })
  return { run: step, state: () => all.flatMap(({ globalPosition }) => [globalPosition.x, globalPosition.y]) }
}
