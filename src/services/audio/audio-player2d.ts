import { clamp } from '../../core/math/index.ts'
import { NOT_NEGATIVE, POSITIVE } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { viewportOf } from '../../core/scene/view/viewport.ts'
import type { SoundPlayback } from './playback.ts'
import { PLACE, playingSound } from './sound-player.ts'

/** As `AudioPlayer`, heard from the middle of the view: quieter with distance, and from the side that it is on. */
export class AudioPlayer2D extends /* @__PURE__ */ playingSound(Node2D) {
  static {
    declareBuiltIn(this, { maxDistance: POSITIVE, panStrength: NOT_NEGATIVE })
  }

  #maxDistance = 2000
  #panStrength = 0.5

  constructor(options?: Options<AudioPlayer2D>) {
    super()
    applyOptions<AudioPlayer2D>(this, options)
  }

  /** The distance, in world pixels, over which it fades evenly to silence. Default 2000. */
  get maxDistance(): number {
    return this.#maxDistance
  }
  set maxDistance(distance: number) {
    this.#maxDistance = checkProperty(this, 'maxDistance', distance)
  }

  /** How far it is panned at the edge of the view: 1 is all the way. Default 0.5. */
  get panStrength(): number {
    return this.#panStrength
  }
  set panStrength(strength: number) {
    this.#panStrength = checkProperty(this, 'panStrength', strength)
  }

  [PLACE](playback: SoundPlayback): void {
    const { size, canvasTransform } = viewportOf(this)
    const { globalPosition } = this
    const middle = size.div(2)
    const distance = globalPosition.distanceTo(canvasTransform.applyInverse(middle))
    playback.attenuation = Math.max(0, 1 - distance / this.#maxDistance)
    playback.pan = clamp((canvasTransform.apply(globalPosition).x / middle.x - 1) * this.#panStrength, -1, 1)
  }
}
