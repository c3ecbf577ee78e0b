import { checkPositive, invalid } from '../../core/checks.ts'
import { views } from '../../core/kernel/index.ts'
import { FRACTION, POSITIVE } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { ON_NOTIFICATION, SLOT } from '../../core/scene/nodes/symbols.ts'
import { visibilityKernel } from '../../generated/graphics/visibility/part.ts'

/** They go to the kernel in its `matrix`. */
const MOST_THRESHOLDS = 6

/** Shows one of its 2D children, the most detailed first, by how large it is on the screen. Each camera picks its own. */
export class LevelOfDetail2D extends Node2D {
  static {
    declareBuiltIn(this, { diameter: POSITIVE, thresholds: 'data', hysteresis: FRACTION })
  }

  #diameter = 100
  #thresholds: readonly number[] = []
  #hysteresis = 0.1
  #isSwitching = false

  constructor(options?: Options<LevelOfDetail2D>) {
    super()
    applyOptions<LevelOfDetail2D>(this, options)
  }

  /** How large the thing is in the node's own space, in pixels. Default 100. */
  get diameter(): number {
    return this.#diameter
  }
  set diameter(pixels: number) {
    this.#diameter = checkProperty(this, 'diameter', pixels)
    this.#configure()
  }

  /**
   * For each child, the size on the screen, in design pixels, below which the next takes over. Where there is no next
   * child, nothing is drawn. At most six, falling. Default none: the first child always shows.
   */
  get thresholds(): readonly number[] {
    return this.#thresholds
  }
  set thresholds(sizes: readonly number[]) {
    if (!Array.isArray(sizes) || sizes.length > MOST_THRESHOLDS) {
      throw invalid('thresholds', `an array of at most ${MOST_THRESHOLDS} sizes`, sizes)
    }
    const checked = Array.from(sizes as readonly number[], (size, index) => {
      if (checkPositive('A threshold', size) < (sizes[index - 1] ?? Infinity)) return size
      throw invalid('A threshold', `below the ${sizes[index - 1]} before it`, size)
    })
    this.#thresholds = Object.freeze(checked)
    this.#configure()
  }

  /** The fraction by which the size must pass a threshold before the level changes, against flicker. Default 0.1. */
  get hysteresis(): number {
    return this.#hysteresis
  }
  set hysteresis(fraction: number) {
    this.#hysteresis = checkProperty(this, 'hysteresis', fraction)
    this.#configure()
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.EXIT_TREE) {
      visibilityKernel().removeSwitch(this[SLOT])
      this.#isSwitching = false
    } else if (what === NOTIFICATION.ENTER_TREE || what === NOTIFICATION.CHILD_ORDER_CHANGED) {
      this.#isSwitching ||= what === NOTIFICATION.ENTER_TREE
      this.#configure()
    }
  }

  #configure(): void {
    if (!this.#isSwitching) return
    for (let i = 0; i < MOST_THRESHOLDS; i++) views.matrix[i] = (this.#thresholds[i] ?? 0) / this.#diameter
    visibilityKernel().setSwitch(this[SLOT], this.#hysteresis)
  }
}
