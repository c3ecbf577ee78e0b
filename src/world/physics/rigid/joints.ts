import type { RevoluteImpulseJoint, UnitImpulseJoint } from '@dimforge/rapier2d-compat'
import { checkNumber } from '../../../core/checks.ts'
import { Vector2 } from '../../../core/math/index.ts'
import { wrapAngle } from '../../../core/math/portable.ts'
import { NOT_NEGATIVE, POSITIVE } from '../../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../../core/properties/table.ts'
import { checkProperty } from '../../../core/properties/values.ts'
import { applyOptions, type Options } from '../../../core/scene/nodes/options.ts'
import { BUILD, Joint2D, type JointKit, REBUILD } from './joint2d.ts'
import { SPIN } from './substeps.ts'

/** How hard a motor closes in on its speed, per second. */
const MOTOR_GAIN = 1e4
/** The share of a body's mass that the slider in its groove has. The solver needs it to have some. */
const SLIDER_SHARE = 0.1
const SLACK_ROPE = 1e7

/** A hinge at this node's position. Mirroring it mirrors its limits and its motor. */
export class PinJoint2D extends Joint2D {
  static {
    declareBuiltIn(this, {
      angularLimitEnabled: 'boolean',
      angularLimitLower: { kind: 'number', min: -Math.PI, max: Math.PI },
      angularLimitUpper: { kind: 'number', min: -Math.PI, max: Math.PI },
      motorEnabled: 'boolean',
      motorTargetVelocity: SPIN,
    })
  }

  #angularLimitEnabled = false
  #angularLimitLower = 0
  #angularLimitUpper = 0
  #motorEnabled = false
  #motorTargetVelocity = 0

  constructor(options?: Options<PinJoint2D>) {
    super()
    applyOptions<PinJoint2D>(this, options)
  }

  /** Whether the limits hold. Default false. */
  get angularLimitEnabled(): boolean {
    return this.#angularLimitEnabled
  }
  set angularLimitEnabled(value: boolean) {
    if (value !== this.#angularLimitEnabled) this[REBUILD]()
    this.#angularLimitEnabled = value
  }

  /** How far `nodeB` may turn anticlockwise against `nodeA`, as negative radians. Default 0. */
  get angularLimitLower(): number {
    return this.#angularLimitLower
  }
  set angularLimitLower(value: number) {
    if (value !== this.#angularLimitLower) this[REBUILD]()
    this.#angularLimitLower = checkProperty(this, 'angularLimitLower', value)
  }

  /** How far it may turn clockwise, in radians. Default 0. */
  get angularLimitUpper(): number {
    return this.#angularLimitUpper
  }
  set angularLimitUpper(value: number) {
    if (value !== this.#angularLimitUpper) this[REBUILD]()
    this.#angularLimitUpper = checkProperty(this, 'angularLimitUpper', value)
  }

  /** Whether a motor turns `nodeB` against `nodeA`. Default false. */
  get motorEnabled(): boolean {
    return this.#motorEnabled
  }
  set motorEnabled(value: boolean) {
    if (value !== this.#motorEnabled) this[REBUILD]()
    this.#motorEnabled = value
  }

  /** The motor's speed, clockwise, in radians per second. Default 0. */
  get motorTargetVelocity(): number {
    return this.#motorTargetVelocity
  }
  set motorTargetVelocity(value: number) {
    if (value !== this.#motorTargetVelocity) this[REBUILD]()
    this.#motorTargetVelocity = checkProperty(this, 'motorTargetVelocity', value)
  }

  [BUILD]({ rapier, a, b, join }: JointKit): void {
    const hinge = join(
      rapier.JointData.revolute(a.space.origin, b.space.origin),
      a.rigid,
      b.rigid,
    ) as RevoluteImpulseJoint
    // A mirrored rig bends the other way.
    const sense = a.space.determinant < 0 ? -1 : 1
    if (this.#motorEnabled) hinge.configureMotorVelocity(sense * this.#motorTargetVelocity, MOTOR_GAIN)
    if (!this.#angularLimitEnabled) return
    const start = wrapAngle(a.space.rotation - b.space.rotation)
    const limits = [start + sense * this.#angularLimitLower, start + sense * this.#angularLimitUpper]
    hinge.setLimits(Math.min(...limits), Math.max(...limits))
  }
}

/** A spring from this node's position, on `nodeA`, to `length` down its y axis, on `nodeB`. */
export class DampedSpringJoint2D extends Joint2D {
  static {
    declareBuiltIn(this, {
      length: NOT_NEGATIVE,
      restLength: NOT_NEGATIVE,
      stiffness: NOT_NEGATIVE,
      damping: NOT_NEGATIVE,
    })
  }

  #length = 50
  #restLength = 0
  #stiffness = 20
  #damping = 1

  constructor(options?: Options<DampedSpringJoint2D>) {
    super()
    applyOptions<DampedSpringJoint2D>(this, options)
  }

  /** How far down it reaches at first, in pixels. Default 50. */
  get length(): number {
    return this.#length
  }
  set length(value: number) {
    if (value !== this.#length) this[REBUILD]()
    this.#length = checkProperty(this, 'length', value)
  }

  /** The length at which it neither pulls nor pushes. Default 0: as long as it is at first. */
  get restLength(): number {
    return this.#restLength
  }
  set restLength(value: number) {
    if (value !== this.#restLength) this[REBUILD]()
    this.#restLength = checkProperty(this, 'restLength', value)
  }

  /** The force for each pixel of stretch. Default 20. */
  get stiffness(): number {
    return this.#stiffness
  }
  set stiffness(value: number) {
    if (value !== this.#stiffness) this[REBUILD]()
    this.#stiffness = checkProperty(this, 'stiffness', value)
  }

  /** The force against each pixel per second of stretching. Default 1. */
  get damping(): number {
    return this.#damping
  }
  set damping(value: number) {
    if (value !== this.#damping) this[REBUILD]()
    this.#damping = checkProperty(this, 'damping', value)
  }

  [BUILD]({ rapier, a, b, join }: JointKit): void {
    const span = new Vector2(0, this.#length)
    const rest = this.#restLength || a.space.applyBasis(span).length()
    join(
      rapier.JointData.spring(rest, this.#stiffness, this.#damping, a.space.origin, b.space.apply(span)),
      a.rigid,
      b.rigid,
    )
  }
}

/** A slot in `nodeA`, from this node's position down its y axis, in which a point of `nodeB` slides and turns. */
export class GrooveJoint2D extends Joint2D {
  static {
    declareBuiltIn(this, { length: POSITIVE, initialOffset: 'number' })
  }

  #length = 50
  #initialOffset = 25

  constructor(options?: Options<GrooveJoint2D>) {
    super()
    applyOptions<GrooveJoint2D>(this, options)
  }

  /** The slot's length, in pixels. Default 50. */
  get length(): number {
    return this.#length
  }
  set length(value: number) {
    if (value !== this.#length) this[REBUILD]()
    this.#length = checkProperty(this, 'length', value)
  }

  /** How far down the slot the point of `nodeB` is at first. Default 25. */
  get initialOffset(): number {
    return this.#initialOffset
  }
  set initialOffset(value: number) {
    if (value !== this.#initialOffset) this[REBUILD]()
    this.#initialOffset = checkNumber('initialOffset', value)
  }

  [BUILD]({ rapier: { JointData }, a, b, join, addLink }: JointKit): void {
    const slot = a.space.applyBasis({ x: 0, y: this.#length })
    const pin = b.space.apply({ x: 0, y: this.#initialOffset })
    // Rapier has no such joint, so a slider runs in the slot, and the second body is hinged to that.
    const moving = b.rigid.isDynamic() ? b.rigid : a.rigid
    const mass = (moving.mass() || 1) * SLIDER_SHARE
    const place = pin.rotated(b.rigid.rotation()).add(b.rigid.translation())
    const slider = addLink(place, mass, mass * Math.max(slot.lengthSquared(), 1) * SLIDER_SHARE)
    const axis = slot.length() > 0 ? slot.normalized() : Vector2.DOWN
    const rail = join(JointData.prismatic(a.space.origin, Vector2.ZERO, axis), a.rigid, slider) as UnitImpulseJoint
    rail.setLimits(0, slot.length())
    join(JointData.revolute(Vector2.ZERO, pin), slider, b.rigid)
    // A slack rope, since only a joint between the two can turn their contacts off.
    join(JointData.rope(SLACK_ROPE, Vector2.ZERO, Vector2.ZERO), a.rigid, b.rigid)
  }
}
