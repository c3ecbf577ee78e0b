import { checkInteger } from '../../core/checks.ts'
import { checkGradient, type Gradient } from '../../core/curves/gradient.ts'
import { checkVector } from '../../core/math/check-vector.ts'
import { checkColor } from '../../core/math/color.ts'
import type { Color, ColorLike, Vector2, Vector2Like } from '../../core/math/index.ts'
import { FRACTION, NOT_NEGATIVE, POSITIVE } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { alive } from '../../core/scene/nodes/record.ts'
import { ON_NOTIFICATION, RECORD } from '../../core/scene/nodes/symbols.ts'
import { Signal } from '../../core/scene/scripts/signal.ts'
import * as abi from '../../generated/graphics/particles/abi.ts'
import { loadedFrame } from '../../resources/textures/loaded-frame.ts'
import type { Texture } from '../../resources/textures/texture.ts'
import { BLEND_MODES, type BlendMode } from '../draw-lists/quads.ts'
import { checkEmissionShape, type EmissionShape } from './emission-shape.ts'
import { Emitter } from './emitter.ts'
import { checkCurves, type LifetimeCurves, type ParticleRange, type ParticleSettings } from './settings.ts'

const LONGEST_PREPROCESS = 600

/** Emits particles, in a stream or in bursts. The kernel moves them, and their randomness comes from `tree.fxRng`. */
export class Particles2D extends Node2D {
  static {
    declareBuiltIn(this, {
      emitting: 'boolean',
      amount: { kind: 'integer', min: 1, max: abi.MAX_PARTICLES },
      lifetime: POSITIVE,
      lifetimeRandomness: FRACTION,
      oneShot: 'boolean',
      explosiveness: FRACTION,
      randomness: FRACTION,
      preprocess: { kind: 'number', min: 0, max: LONGEST_PREPROCESS },
      speedScale: NOT_NEGATIVE,
      localCoords: 'boolean',
      emissionShape: 'data',
      direction: 'vector',
      spread: NOT_NEGATIVE,
      gravity: 'vector',
      initialVelocity: 'data',
      initialAngle: 'data',
      angularVelocity: 'data',
      orbitVelocity: 'data',
      linearAccel: 'data',
      radialAccel: 'data',
      tangentialAccel: 'data',
      damping: { kind: 'data', min: 0 },
      scaleAmount: 'data',
      lifetimeCurves: 'data',
      alignY: 'boolean',
      color: 'color',
      colorRamp: 'resource',
      colorInitialRamp: 'resource',
      texture: 'resource',
      blendMode: { kind: 'string', choices: BLEND_MODES },
      particleCount: { kind: 'integer', leftOut: true },
    })
  }

  readonly #emitter = new Emitter(this[RECORD])

  constructor(options?: Options<Particles2D>) {
    super()
    applyOptions<Particles2D>(this, options)
  }

  /** Turning it on starts a cycle, and the living go on either way. A one-shot cycle turns it off. Default true. */
  get emitting(): boolean {
    return this.#emitter.isEmitting
  }
  set emitting(emitting: boolean) {
    alive(this[RECORD])
    this.#emitter.isEmitting = emitting
  }

  /** How many particles are born in each cycle, which lasts one `lifetime`. Up to 1,000,000. Default 8. */
  get amount(): number {
    return this.#emitter.settings.numbers[abi.AMOUNT]
  }
  set amount(count: number) {
    this.#edit().numbers[abi.AMOUNT] = checkProperty(this, 'amount', count)
  }

  /** Seconds that a particle lives. Default 1. */
  get lifetime(): number {
    return this.#emitter.settings.numbers[abi.LIFETIME]
  }
  set lifetime(seconds: number) {
    this.#edit().numbers[abi.LIFETIME] = checkProperty(this, 'lifetime', seconds)
  }

  /** The most by which a particle's life is cut short, as a fraction. Default 0. */
  get lifetimeRandomness(): number {
    return this.#emitter.settings.numbers[abi.LIFETIME_RANDOMNESS]
  }
  set lifetimeRandomness(fraction: number) {
    this.#edit().numbers[abi.LIFETIME_RANDOMNESS] = checkProperty(this, 'lifetimeRandomness', fraction)
  }

  /** Whether emission stops after one cycle. Default false. */
  get oneShot(): boolean {
    return this.#emitter.settings.numbers[abi.ONE_SHOT] !== 0
  }
  set oneShot(on: boolean) {
    this.#edit().numbers[abi.ONE_SHOT] = on ? 1 : 0
  }

  /** From 0, which spreads births over the cycle, to 1, which has them all at its start. Default 0. */
  get explosiveness(): number {
    return this.#emitter.settings.numbers[abi.EXPLOSIVENESS]
  }
  set explosiveness(fraction: number) {
    this.#edit().numbers[abi.EXPLOSIVENESS] = checkProperty(this, 'explosiveness', fraction)
  }

  /** How unevenly births are spaced, from 0 to 1. Default 0. */
  get randomness(): number {
    return this.#emitter.settings.numbers[abi.RANDOMNESS]
  }
  set randomness(fraction: number) {
    this.#edit().numbers[abi.RANDOMNESS] = checkProperty(this, 'randomness', fraction)
  }

  /** Seconds that are run at once when an empty emitter starts, up to 600. Default 0. */
  get preprocess(): number {
    return this.#emitter.settings.numbers[abi.PREPROCESS]
  }
  set preprocess(seconds: number) {
    this.#edit().numbers[abi.PREPROCESS] = checkProperty(this, 'preprocess', seconds)
  }

  /** Multiplies the emitter's time. 0 freezes it. Default 1. */
  get speedScale(): number {
    return this.#emitter.settings.numbers[abi.SPEED_SCALE]
  }
  set speedScale(scale: number) {
    this.#edit().numbers[abi.SPEED_SCALE] = checkProperty(this, 'speedScale', scale)
  }

  /** Whether particles move with the node, and not in the world. Changing it clears them. Default false. */
  get localCoords(): boolean {
    return this.#emitter.settings.numbers[abi.LOCAL_COORDS] !== 0
  }
  set localCoords(on: boolean) {
    this.#edit().numbers[abi.LOCAL_COORDS] = on ? 1 : 0
  }

  /** Where particles are born, in the node's space. Default `{ type: 'point' }`. */
  get emissionShape(): EmissionShape {
    return this.#emitter.settings.emissionShape
  }
  set emissionShape(shape: EmissionShape) {
    this.#edit().emissionShape = checkEmissionShape(shape)
  }

  /** The way that particles set off, in the node's space. Default (1, 0). */
  get direction(): Vector2 {
    return this.#emitter.settings.direction
  }
  set direction(direction: Vector2Like) {
    this.#edit().direction = checkVector('direction', direction)
  }

  /** Radians to either side of `direction`. π is all round. Default π / 4. */
  get spread(): number {
    return this.#emitter.settings.numbers[abi.SPREAD]
  }
  set spread(radians: number) {
    this.#edit().numbers[abi.SPREAD] = checkProperty(this, 'spread', radians)
  }

  /** In pixels a second squared. Default (0, 980). */
  get gravity(): Vector2 {
    return this.#emitter.settings.gravity
  }
  set gravity(gravity: Vector2Like) {
    this.#edit().gravity = checkVector('gravity', gravity)
  }

  /** In pixels a second. Default 0. */
  get initialVelocity(): ParticleRange {
    return this.#emitter.settings.rangeOf('initialVelocity')
  }
  set initialVelocity(range: ParticleRange) {
    this.#edit().setRange('initialVelocity', range)
  }

  /** In radians, clockwise. Default 0. */
  get initialAngle(): ParticleRange {
    return this.#emitter.settings.rangeOf('initialAngle')
  }
  set initialAngle(range: ParticleRange) {
    this.#edit().setRange('initialAngle', range)
  }

  /** In radians a second, clockwise. Default 0. */
  get angularVelocity(): ParticleRange {
    return this.#emitter.settings.rangeOf('angularVelocity')
  }
  set angularVelocity(range: ParticleRange) {
    this.#edit().setRange('angularVelocity', range)
  }

  /** Around the emitter, in radians a second, clockwise. Default 0. */
  get orbitVelocity(): ParticleRange {
    return this.#emitter.settings.rangeOf('orbitVelocity')
  }
  set orbitVelocity(range: ParticleRange) {
    this.#edit().setRange('orbitVelocity', range)
  }

  /** Along the particle's way, in pixels a second squared. Default 0. */
  get linearAccel(): ParticleRange {
    return this.#emitter.settings.rangeOf('linearAccel')
  }
  set linearAccel(range: ParticleRange) {
    this.#edit().setRange('linearAccel', range)
  }

  /** Away from the emitter, in pixels a second squared. Default 0. */
  get radialAccel(): ParticleRange {
    return this.#emitter.settings.rangeOf('radialAccel')
  }
  set radialAccel(range: ParticleRange) {
    this.#edit().setRange('radialAccel', range)
  }

  /** Clockwise around the emitter, in pixels a second squared. Default 0. */
  get tangentialAccel(): ParticleRange {
    return this.#emitter.settings.rangeOf('tangentialAccel')
  }
  set tangentialAccel(range: ParticleRange) {
    this.#edit().setRange('tangentialAccel', range)
  }

  /** Speed lost, in pixels a second squared, until the particle stops. Default 0. */
  get damping(): ParticleRange {
    return this.#emitter.settings.rangeOf('damping')
  }
  set damping(range: ParticleRange) {
    this.#edit().setRange('damping', range)
  }

  /** Multiplies the texture's size. With no texture it is the side of a square, in pixels. Default 1. */
  get scaleAmount(): ParticleRange {
    return this.#emitter.settings.rangeOf('scaleAmount')
  }
  set scaleAmount(range: ParticleRange) {
    this.#edit().setRange('scaleAmount', range)
  }

  /** Curves that multiply ranges over a particle's life, by the range's name. Default: none. */
  get lifetimeCurves(): LifetimeCurves {
    return this.#emitter.settings.lifetimeCurves
  }
  set lifetimeCurves(curves: LifetimeCurves) {
    this.#edit().lifetimeCurves = checkCurves(curves)
  }

  /** Whether a particle's y axis points the way that it moves, in place of its angle. Default false. */
  get alignY(): boolean {
    return this.#emitter.settings.numbers[abi.ALIGN_Y] !== 0
  }
  set alignY(on: boolean) {
    this.#edit().numbers[abi.ALIGN_Y] = on ? 1 : 0
  }

  /** Tints every particle. Default white. */
  get color(): Color {
    return this.#emitter.settings.color
  }
  set color(color: ColorLike) {
    this.#edit().color = checkColor(color)
  }

  /** Tints a particle over its life. Default null. */
  get colorRamp(): Gradient | null {
    return this.#emitter.settings.colorRamp
  }
  set colorRamp(gradient: Gradient | null) {
    this.#edit().colorRamp = checkGradient('colorRamp', gradient)
  }

  /** Tints each particle with a colour picked from this at random. Default null. */
  get colorInitialRamp(): Gradient | null {
    return this.#emitter.settings.colorInitialRamp
  }
  set colorInitialRamp(gradient: Gradient | null) {
    this.#edit().colorInitialRamp = checkGradient('colorInitialRamp', gradient)
  }

  /** What each particle shows, centred. It must have been loaded. Default null: a square. */
  get texture(): Texture | null {
    return this.#emitter.settings.texture
  }
  set texture(texture: Texture | null) {
    const settings = this.#edit()
    settings.frame = loadedFrame('texture', texture, this)
    settings.texture = texture
  }

  /** How the particles combine with what is behind them. Default `'normal'`. */
  get blendMode(): BlendMode {
    return this.#emitter.settings.blendMode
  }
  set blendMode(mode: BlendMode) {
    this.#edit().blendMode = checkProperty(this, 'blendMode', mode)
  }

  /** How many particles are alive. */
  get particleCount(): number {
    return this.#emitter.count
  }

  /** When the last particle has died and no more are being emitted. */
  get finished(): Signal {
    alive(this[RECORD])
    return (this.#emitter.finished ??= new Signal(this))
  }

  /** Releases particles where the node is now, whether or not it is emitting. Outside a tree, they wait for it to enter. */
  burst(count: number = this.amount): void {
    alive(this[RECORD])
    this.#emitter.burst(checkInteger('The count for burst', count, 0, abi.MAX_PARTICLES - this.#emitter.claimed))
  }

  /** Clears the particles and starts emitting afresh. */
  restart(): void {
    alive(this[RECORD])
    this.#emitter.restart()
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.ENTER_TREE) this.#emitter.enter()
    else if (what === NOTIFICATION.EXIT_TREE) this.#emitter.exit()
  }

  #edit(): ParticleSettings {
    alive(this[RECORD])
    return this.#emitter.edit()
  }
}
