import { Particles2D } from '../../../graphics/particles/index.ts'
import type { Rule } from '../entry.ts'
import { texture } from '../resources/media.ts'
import { particleMaterial, particleSettings } from '../resources/particles.ts'
import { bool, number } from '../text/kinds.ts'
import { drawn } from './core.ts'
import { alike, extend, type NodeTypes } from './node-type.ts'

const emitter = extend(
  drawn,
  Particles2D,
  alike({
    amount: number,
    lifetime: number,
    oneShot: bool,
    preprocess: number,
    speedScale: number,
    explosiveness: number,
    randomness: number,
    localCoords: bool,
    texture,
    emitting: bool,
  }),
  'visibility_rect fixed_fps fract_delta interpolate seed',
)

const fromMaterial = Object.keys(particleSettings(true)).map((name): [string, Rule] => [
  name,
  (reader) => reader.get('process_material', particleMaterial)?.[name],
])

export const PARTICLE_TYPES: NodeTypes = {
  CPUParticles2D: extend(emitter, Particles2D, particleSettings(false)),
  GPUParticles2D: extend(emitter, Particles2D, Object.fromEntries(fromMaterial)),
}
