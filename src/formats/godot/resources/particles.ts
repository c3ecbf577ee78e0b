import { Color, degToRad, Vector2 } from '../../../core/math/index.ts'
import type { EmissionShape } from '../../../graphics/particles/index.ts'
import { bool, choice, degrees, flatVector, number, tint, vector, vectors } from '../text/kinds.ts'
import type { Reader } from '../text/reader.ts'
import { curve, gradient } from './curves.ts'
import { type ResourceKind, resourceKind } from './resource.ts'

/** By our name for each setting of `Particles2D`. */
export type ParticleSettings = Readonly<Record<string, (reader: Reader) => unknown>>

/** What a `CPUParticles2D` and a `ParticleProcessMaterial` both say, the second in three dimensions. */
export function particleSettings(isMaterial: boolean): ParticleSettings {
  const direction = isMaterial ? flatVector : vector
  // Godot's particles turn and orbit anticlockwise on the screen.
  const turn = degToRad(-1)
  const ranges: [ours: string, godots: string, unit: number, fallback?: number][] = [
    ['initialVelocity', 'initial_velocity', 1],
    ['initialAngle', 'angle', turn],
    ['angularVelocity', 'angular_velocity', turn],
    ['orbitVelocity', 'orbit_velocity', -2 * Math.PI],
    ['linearAccel', 'linear_accel', 1],
    ['radialAccel', 'radial_accel', 1],
    ['tangentialAccel', 'tangential_accel', 1],
    ['damping', 'damping', 1],
    ['scaleAmount', isMaterial ? 'scale' : 'scale_amount', 1, 1],
  ]
  const rangeReaders = ranges.map(([ours, godots, unit, fallback = 0]) => {
    const read = (reader: Reader): unknown => {
      // Adding 0 turns the -0 of a negative unit into 0.
      const ends = ['min', 'max'].map((end) => (reader.get(`${godots}_${end}`, number) ?? fallback) * unit + 0)
      return ends[0] === ends[1] ? ends[0] : ends.sort((a, b) => a - b)
    }
    return [ours, read] as const
  })
  return {
    ...Object.fromEntries(rangeReaders),
    lifetimeCurves(reader) {
      const curves = ranges.slice(1).map(([ours, godots]) => [ours, reader.get(`${godots}_curve`, curve)] as const)
      return Object.fromEntries(curves.filter(([, found]) => found))
    },
    lifetimeRandomness: (reader) => reader.get('lifetime_randomness', number) ?? 0,
    emissionShape: (reader) => emissionShape(reader, isMaterial),
    direction: (reader) => reader.get('direction', direction) ?? new Vector2(1, 0),
    spread: (reader) => reader.get('spread', degrees) ?? Math.PI / 4,
    // The editor gives a 2D emitter's material a gravity of its own, so this is the default for 3D.
    gravity: (reader) => reader.get('gravity', direction) ?? new Vector2(0, isMaterial ? -9.8 : 980),
    alignY: (reader) => reader.get('particle_flag_align_y', bool) ?? false,
    color: (reader) => reader.get('color', tint) ?? Color.WHITE,
    colorRamp: (reader) => reader.get('color_ramp', gradient) ?? null,
    colorInitialRamp: (reader) => reader.get('color_initial_ramp', gradient) ?? null,
  }
}

function emissionShape(reader: Reader, isMaterial: boolean): EmissionShape {
  const points = isMaterial ? undefined : 'points'
  const type = reader.get('emission_shape', choice('point', 'circle', 'edge', 'rectangle', points, undefined, 'ring'))
  const radius = reader.get('emission_sphere_radius', number) ?? 1
  const extents = reader.get('emission_box_extents', flatVector) ?? reader.get('emission_rect_extents', vector)
  switch (type) {
    case 'circle':
      return { type, radius }
    case 'edge':
      return { type: 'ring', radius }
    case 'rectangle':
      return { type, size: (extents ?? Vector2.ONE).mul(2) }
    case 'points':
      return { type, points: reader.get('emission_points', vectors) ?? [Vector2.ZERO] }
    case 'ring':
      reader.ignore(/^emission_ring_(axis|height|cone_angle)$/)
      return {
        type,
        radius: reader.get('emission_ring_radius', number) ?? 1,
        innerRadius: reader.get('emission_ring_inner_radius', number) ?? 0,
      }
    default:
      return { type: 'point' }
  }
}

export const particleMaterial: ResourceKind<Record<string, unknown>> = resourceKind('a particle material', {
  ParticleProcessMaterial(reader) {
    reader.ignore(/^particle_flag_disable_z$/)
    return Object.fromEntries(Object.entries(particleSettings(true)).map(([name, read]) => [name, read(reader)]))
  },
})
