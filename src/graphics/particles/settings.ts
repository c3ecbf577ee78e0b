import { checkKeys, checkNumber, invalid } from '../../core/checks.ts'
import { checkCurve, type Curve } from '../../core/curves/curve.ts'
import type { Gradient } from '../../core/curves/gradient.ts'
import { viewOf } from '../../core/kernel/index.ts'
import { packColor } from '../../core/math/color.ts'
import { Color, Vector2 } from '../../core/math/index.ts'
import * as abi from '../../generated/graphics/particles/abi.ts'
import { particlesKernel } from '../../generated/graphics/particles/part.ts'
import type { TextureFrame } from '../../resources/textures/texture-frame.ts'
import type { Texture } from '../../resources/textures/texture.ts'
import type { BlendMode } from '../draw-lists/quads.ts'
import { type EmissionShape, shapeNumbers } from './emission-shape.ts'

/** By the kernel's number for each. */
const TRAITS = [
  'initialVelocity',
  'initialAngle',
  'angularVelocity',
  'scaleAmount',
  'damping',
  'linearAccel',
  'radialAccel',
  'tangentialAccel',
  'orbitVelocity',
] as const

type Trait = (typeof TRAITS)[number]

/** One value for every particle, or the least and the most, between which each particle gets its own. */
export type ParticleRange = number | readonly [least: number, most: number]

/** For a range of `Particles2D`, a curve that multiplies it from 0 at a particle's birth to 1 at its death. */
export type LifetimeCurves = { readonly [K in Exclude<Trait, 'initialVelocity'>]?: Curve }

/** A frozen copy. */
export function checkCurves(curves: LifetimeCurves): LifetimeCurves {
  checkKeys('lifetimeCurves', curves, TRAITS.slice(1))
  for (const [name, curve = null] of Object.entries(curves)) checkCurve(`The curve for ${name}`, curve)
  return Object.freeze({ ...curves })
}

const tables = /* @__PURE__ */ new WeakMap<Curve | Gradient, number[]>()

/** Evenly spaced samples, as numbers or packed colours. */
function tableOf(source: Curve | Gradient): number[] {
  let table = tables.get(source)
  if (!table) {
    const samples = Array.from({ length: abi.TABLE_WORDS }, (_, step) => source.sample(step / abi.TABLE_STEPS))
    tables.set(source, (table = samples.map((sample) => (typeof sample === 'number' ? sample : packColor(sample)))))
  }
  return table
}

/** What a `Particles2D` has been told, which that class documents. */
export class ParticleSettings {
  /** The settings that the kernel takes as they are, in its layout. */
  readonly numbers = new Float64Array(abi.SETTINGS_WORDS)
  emissionShape: EmissionShape = { type: 'point' }
  direction = new Vector2(1, 0)
  gravity = new Vector2(0, 980)
  lifetimeCurves: LifetimeCurves = {}
  color = Color.WHITE
  colorRamp: Gradient | null = null
  colorInitialRamp: Gradient | null = null
  texture: Texture | null = null
  /** The texture's frame. Holding it lets the emitter go on after the asset has been unloaded. */
  frame: TextureFrame | null = null
  blendMode: BlendMode = 'normal'

  constructor() {
    this.numbers[abi.AMOUNT] = 8
    this.numbers[abi.LIFETIME] = 1
    this.numbers[abi.SPEED_SCALE] = 1
    this.numbers[abi.SPREAD] = Math.PI / 4
    this.setRange('scaleAmount', 1)
  }

  rangeOf(trait: Trait): ParticleRange {
    const [least, most] = this.numbers.subarray(TRAITS.indexOf(trait) * 2)
    return least === most ? least : [least, most]
  }

  setRange(trait: Trait, range: ParticleRange): void {
    const ends = typeof range === 'number' ? [range, range] : range
    if (ends?.length !== 2) throw invalid(trait, 'a number or [least, most]', range)
    const least = checkNumber(trait, ends[0], trait === 'damping' ? 0 : -Infinity)
    this.numbers.set([least, checkNumber(`The most of ${trait}`, ends[1], least)], TRAITS.indexOf(trait) * 2)
  }

  /** Gives a kernel emitter these settings. */
  send(id: number): void {
    const { numbers, emissionShape, colorRamp, colorInitialRamp, frame } = this
    const curves = TRAITS.map((trait) => this.lifetimeCurves[trait as keyof LifetimeCurves])
    numbers[abi.CURVED] = curves.reduce((bits, curve, trait) => (curve ? bits | (1 << trait) : bits), 0)
    numbers[abi.HEADING] = this.direction.angle()
    numbers[abi.GRAVITY_X] = this.gravity.x
    numbers[abi.GRAVITY_Y] = this.gravity.y
    numbers[abi.COLOR] = packColor(this.color)
    numbers[abi.REACH] = (this.#largestScale() * new Vector2(frame?.width ?? 1, frame?.height ?? 1).length()) / 2
    numbers[abi.RAMPED] = (colorRamp ? abi.AGE_RAMP : 0) | (colorInitialRamp ? abi.BIRTH_RAMP : 0)
    numbers.set(shapeNumbers(emissionShape), abi.SHAPE)
    viewOf(Float64Array, particlesKernel().emitterState(id)).set(numbers)

    curves.forEach((curve, trait) => {
      if (!curve) return
      const at = trait * abi.TABLE_WORDS
      viewOf(Float32Array, particlesKernel().emitterCurves(id, at + abi.TABLE_WORDS)).set(tableOf(curve), at)
    })
    if (colorRamp) viewOf(Int32Array, particlesKernel().emitterRamps(id)).set(tableOf(colorRamp))
    if (colorInitialRamp) {
      viewOf(Int32Array, particlesKernel().emitterRamps(id)).set(tableOf(colorInitialRamp), abi.TABLE_WORDS)
    }
    if (emissionShape.type !== 'points') return
    const points = emissionShape.points.flatMap(({ x, y }) => [x, y])
    viewOf(Float32Array, particlesKernel().emitterPoints(id, points.length)).set(points)
  }

  #largestScale(): number {
    const curve = this.lifetimeCurves.scaleAmount
    const largest = (values: readonly number[]): number => Math.max(-Math.min(...values), Math.max(...values))
    return largest([this.rangeOf('scaleAmount')].flat()) * (curve ? largest(tableOf(curve)) : 1)
  }
}
