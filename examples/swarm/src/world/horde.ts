import { Node2D, Signal, sin, TAU, Vector2 } from 'ironbark'
import { Bug, type Kind, KINDS, LIGHT_RADIUS } from './bug.ts'

/** Square pixels of field for each bug. */
const ROOM = 1100

/** Keeps a number of bugs alive round a light. For each that dies, another comes in at the edge of the field. */
export class Horde extends Node2D {
  readonly killed = new Signal<[bug: Bug]>()
  readonly light: Node2D
  readonly size: number
  readonly radius: number
  /** How fast the bugs close in, in pixels a second. */
  boldness = 0
  /** Divides the damage that bugs take. */
  toughness = 1

  constructor(light: Node2D, size: number) {
    super()
    this.light = light
    this.size = size
    this.radius = Math.sqrt((size * ROOM) / Math.PI + LIGHT_RADIUS * LIGHT_RADIUS)
  }

  override ready() {
    for (let i = 0; i < this.size; i++) {
      // The square root spreads them evenly over the area.
      this.spawn(Math.sqrt(this.tree.rng.range(LIGHT_RADIUS * LIGHT_RADIUS, this.radius * this.radius)))
    }
  }

  override process() {
    while (this.childCount < this.size) this.spawn(this.radius + this.tree.rng.range(0, 200))
  }

  spawn(distance: number) {
    const angle = this.tree.rng.range(0, TAU)
    this.add(new Bug(this, this.kindAt(distance, angle), Vector2.fromAngle(angle, distance)))
  }

  /** The kinds fly in bands, which reach the light as waves. */
  kindAt(distance: number, angle: number): Kind {
    const { rng } = this.tree
    if (rng.chance(0.012)) return KINDS.stag
    const band = sin(distance / 60 + angle * 2) + rng.range(-0.3, 0.3)
    return band > 0.6 ? KINDS.beetle : band < -0.85 ? KINDS.wasp : KINDS.gnat
  }
}
