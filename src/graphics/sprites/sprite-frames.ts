import { checkInteger, checkKeys, checkNumber, checkPositive, didYouMean, invalid } from '../../core/checks.ts'
import { EngineError } from '../../core/errors.ts'
import { declareBuiltInResource } from '../../core/properties/resources.ts'
import { checkTexture, type Texture } from '../../resources/textures/texture.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** A `SpriteFrames`, an `AnimationPlayer` or a library has no animation of that name. */
    ANIMATION_NOT_FOUND: true
  }
}

/** Returns the animations of a `SpriteFrames` by name, or throws if it has not been loaded. */
export const CLIPS: unique symbol = Symbol('clips')

export const DEFAULT_FPS = 10

/** Rises when any animation is edited, which makes playing sprites read theirs again. */
export let clipEdits = 0

/** One animation. `Frame` is how its pictures are named. */
export interface AnimationOptions<Frame = Texture> {
  /** The pictures, in order. */
  frames: readonly Frame[]
  /** Frames a second. Default 10. */
  fps?: number
  /** Default true. */
  loop?: boolean
  /** How long each frame lasts, in units of `1 / fps`. Default 1 each. */
  durations?: readonly number[]
}

/** An animation as sprites read it. */
export class SpriteClip {
  readonly name: string
  readonly textures: Texture[] = []
  readonly durations: number[] = []
  /** The sum of `durations`. */
  length = 0
  fps: number
  loop: boolean
  /** Rises with each edit that its copies in the kernel must take in. */
  revision = 0

  constructor(name: string, options: Partial<AnimationOptions>) {
    checkKeys(`The animation "${name}"`, options, ['frames', 'fps', 'loop', 'durations'])
    const { frames = [], fps = DEFAULT_FPS, loop = true, durations } = options
    if (durations && durations.length !== frames.length) {
      throw invalid(`The number of durations in "${name}"`, `${frames.length}, one for each frame`, durations.length)
    }
    this.name = name
    this.fps = checkNumber('fps', fps, 0)
    this.loop = loop
    frames.forEach((texture, index) => this.add(texture, durations?.[index]))
  }

  add(texture: Texture, duration = 1): void {
    checkTexture(`A frame of "${this.name}"`, texture)
    this.length += checkPositive("A frame's duration", duration)
    this.textures.push(texture)
    this.durations.push(duration)
  }

  markEdited(): void {
    this.revision++
    clipEdits++
  }
}

export function findClip(clips: ReadonlyMap<string, SpriteClip>, name: string): SpriteClip {
  const clip = clips.get(name)
  if (clip) return clip
  const remedy = clips.size > 0 ? didYouMean(String(name), clips.keys()) : ' Set spriteFrames that have some.'
  throw new EngineError('ANIMATION_NOT_FOUND', `There is no animation "${name}".${remedy}`)
}

/** Named animations for `AnimatedSprite2D`. Any number of sprites may share one. */
export class SpriteFrames {
  static {
    declareBuiltInResource(this, {
      argumentsOf(resource) {
        const clips = [...resource[CLIPS]().values()]
        return [
          Object.fromEntries(
            clips.map(({ name, textures: frames, durations, fps, loop }) => [name, { frames, durations, fps, loop }]),
          ),
        ]
      },
    })
  }

  readonly #clips = new Map<string, SpriteClip>()

  constructor(animations: Readonly<Record<string, AnimationOptions>> = {}) {
    for (const [name, options] of Object.entries(animations)) this.#clips.set(name, new SpriteClip(name, options))
  }

  [CLIPS](): Map<string, SpriteClip> {
    return this.#clips
  }

  /** In the order in which they were added. */
  get animationNames(): string[] {
    return [...this[CLIPS]().keys()]
  }

  /** Whether there is an animation of this name. */
  hasAnimation(name: string): boolean {
    return this[CLIPS]().has(name)
  }

  /** Adds an animation, under a name that is not yet taken. */
  addAnimation(name: string, options: Partial<AnimationOptions> = {}): void {
    if (this.hasAnimation(name)) throw new EngineError('DUPLICATE_NAME', `There is an animation "${name}" already.`)
    this[CLIPS]().set(name, new SpriteClip(name, options))
  }

  /** Appends a frame, whose duration is in units of `1 / fps`. */
  addFrame(animation: string, texture: Texture, duration = 1): void {
    this.#edit(animation).add(texture, duration)
  }

  /** The number of frames in an animation. */
  getFrameCount(animation: string): number {
    return this.#clip(animation).textures.length
  }

  /** One frame's picture. */
  getFrameTexture(animation: string, index: number): Texture {
    return this.#clip(animation).textures[this.#checkIndex(animation, index)]
  }

  /** One frame's duration, in units of `1 / fps`. */
  getFrameDuration(animation: string, index: number): number {
    return this.#clip(animation).durations[this.#checkIndex(animation, index)]
  }

  /** An animation's frames a second. */
  getAnimationSpeed(animation: string): number {
    return this.#clip(animation).fps
  }

  /** Sets an animation's frames a second, for the sprites that are playing it too. */
  setAnimationSpeed(animation: string, fps: number): void {
    this.#clip(animation).fps = checkNumber('fps', fps, 0)
    clipEdits++
  }

  /** Whether an animation starts again when it ends. */
  getAnimationLoop(animation: string): boolean {
    return this.#clip(animation).loop
  }

  /** Sets whether an animation starts again when it ends. */
  setAnimationLoop(animation: string, loop: boolean): void {
    this.#edit(animation).loop = loop
  }

  #clip(name: string): SpriteClip {
    return findClip(this[CLIPS](), name)
  }

  #edit(name: string): SpriteClip {
    const clip = this.#clip(name)
    clip.markEdited()
    return clip
  }

  #checkIndex(animation: string, index: number): number {
    return checkInteger(`A frame of "${animation}"`, index, 0, this.getFrameCount(animation) - 1)
  }
}
