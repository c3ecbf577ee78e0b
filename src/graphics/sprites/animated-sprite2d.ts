import { checkInteger, checkNumber, invalid } from '../../core/checks.ts'
import { FRACTION } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { alive } from '../../core/scene/nodes/record.ts'
import { ON_NOTIFICATION, RECORD } from '../../core/scene/nodes/symbols.ts'
import type { Signal } from '../../core/scene/scripts/signal.ts'
import type { Texture } from '../../resources/textures/texture.ts'
import { animatorOf } from './animator.ts'
import { PICTURE, SpriteBase } from './picture.ts'
import { NO_CLIP, Playback } from './playback.ts'
import { type SpriteClip, CLIPS, findClip, SpriteFrames } from './sprite-frames.ts'
import { gameFor, inGameOf } from '../../core/scene/scripts/script-scope.ts'
import { LoadedClip } from './loaded-clip.ts'

/** The clips, with the pictures of the game for which the code runs. */
function loadClips(frames: SpriteFrames | null): Pick<Playback, 'clips' | 'game'> {
  const clips = frames?.[CLIPS]() ?? new Map<string, SpriteClip>()
  const game = gameFor(null)
  for (const clip of clips.values()) LoadedClip.of(clip, game).resolve()
  return { clips, game }
}

/** Plays the animations of a `SpriteFrames`, such as an `atlas()`, `aseprite()` or `sheet()`. */
export class AnimatedSprite2D extends SpriteBase<Playback> {
  static {
    declareBuiltIn(this, {
      spriteFrames: 'resource',
      animation: 'string',
      autoplay: 'string',
      frame: { kind: 'integer', min: 0, max: (sprite) => sprite[PICTURE].lastIndex },
      frameProgress: FRACTION,
      speedScale: 'number',
      'sprite:playback': { get: playbackOf, set: restorePlayback, afterReady: true },
    })
  }

  constructor(options?: Options<AnimatedSprite2D>) {
    super(new Playback())
    this[PICTURE].record = this[RECORD]
    // These come first, so that the options which depend on them may stand anywhere.
    if (options?.spriteFrames !== undefined) this.spriteFrames = options.spriteFrames
    const animation = options?.animation ?? options?.autoplay
    if (animation && this.spriteFrames) this.animation = animation
    applyOptions<AnimatedSprite2D>(this, options)
  }

  /** The animations. They must have been loaded. Setting others stops the sprite. Default null. */
  get spriteFrames(): SpriteFrames | null {
    return this[PICTURE].spriteFrames
  }
  set spriteFrames(frames: SpriteFrames | null) {
    const playback = livePlayback(this)
    if (frames === playback.spriteFrames) return
    if (frames !== null && !(frames instanceof SpriteFrames)) throw invalid('spriteFrames', 'a SpriteFrames', frames)
    const { clips, game } = inGameOf(this[RECORD], () => loadClips(frames))
    playback.spriteFrames = frames
    playback.clips = clips
    playback.game = game
    playback.update(false)
    playback.seek(clips.get(playback.clip.name) ?? clips.values().next().value ?? NO_CLIP, 0, 0)
  }

  /** The current animation. Setting another goes to its start. Default: `'default'` if there is one, or the first. */
  get animation(): string {
    return this[PICTURE].clip.name
  }
  set animation(name: string) {
    const playback = livePlayback(this)
    const clip = findClip(playback.clips, name)
    if (clip !== playback.clip) rewind(playback, clip, playback.isPlaying && playback.isBackwards)
  }

  /** The animation to play when the sprite is ready. Default `''`: none. */
  get autoplay(): string {
    return this[PICTURE].autoplay
  }
  set autoplay(name: string) {
    livePlayback(this).autoplay = name
  }

  /** The place in the current animation, from 0. Setting it starts that frame afresh. */
  get frame(): number {
    return this[PICTURE].index
  }
  set frame(index: number) {
    this.setFrameAndProgress(index, Number(this[PICTURE].isBackwards))
  }

  /** How far through the frame it is, from 0 to 1. It falls when playing backwards. */
  get frameProgress(): number {
    return this[PICTURE].progress
  }
  set frameProgress(progress: number) {
    this.setFrameAndProgress(this.frame, progress)
  }

  /** The picture now shown, or null if there is none. */
  get frameTexture(): Texture | null {
    return this[PICTURE].clip.textures[this.frame] ?? null
  }

  /** Multiplies the speed of every animation. Negative plays backwards. Default 1. */
  get speedScale(): number {
    return this[PICTURE].speedScale
  }
  set speedScale(scale: number) {
    livePlayback(this).setSpeed(checkNumber('speedScale', scale), this[PICTURE].customSpeed)
  }

  /** True from `play` until `pause`, `stop` or the end of an animation that does not loop. */
  get isPlaying(): boolean {
    return this[PICTURE].isPlaying
  }

  /** `speedScale` times the speed given to `play`, or 0 when not playing. */
  get playingSpeed(): number {
    return this.isPlaying ? this.speedScale * this[PICTURE].customSpeed : 0
  }

  /** Plays an animation. The current one goes on from where it is, or starts again if it has finished. */
  play(name: string = this.animation, speed = 1, fromEnd = false): void {
    const playback = livePlayback(this)
    const clip = findClip(playback.clips, name)
    playback.setSpeed(playback.speedScale, checkNumber('The speed for play', speed))
    const { index, progress, isBackwards, isPlaying } = playback
    playback.update(true)
    const hasFinished = !isBackwards && index === playback.lastIndex && progress === 1
    const isAtStart = (!isPlaying || isBackwards) && index === 0 && progress === 0
    if (clip !== playback.clip || hasFinished || isAtStart) rewind(playback, clip, fromEnd || isBackwards)
  }

  /** `play` in reverse. */
  playBackwards(name: string = this.animation): void {
    this.play(name, -1, true)
  }

  /** Stops where it is, for `play` to go on from there. */
  pause(): void {
    livePlayback(this).update(false)
  }

  /** Stops, and returns to the first frame. */
  stop(): void {
    const playback = livePlayback(this)
    playback.update(false)
    playback.setSpeed(playback.speedScale, 1)
    rewind(playback, playback.clip, false)
  }

  /** Sets `frame` and `frameProgress` together, as when changing to a similar animation in mid-stride. */
  setFrameAndProgress(index: number, progress: number): void {
    const playback = livePlayback(this)
    checkInteger('frame', index, 0, playback.lastIndex)
    playback.seek(playback.clip, index, checkNumber('frameProgress', progress, 0, 1))
  }

  /** After `frame` changes, also for each frame that is passed over between two draws. */
  get frameChanged(): Signal {
    return livePlayback(this).signal('frameChanged')
  }

  /** After `animation` changes. */
  get animationChanged(): Signal {
    return livePlayback(this).signal('animationChanged')
  }

  /** Each time that a looping animation starts again. */
  get animationLooped(): Signal {
    return livePlayback(this).signal('animationLooped')
  }

  /** When an animation that does not loop has shown its last frame for that frame's duration. */
  get animationFinished(): Signal {
    return livePlayback(this).signal('animationFinished')
  }

  override [ON_NOTIFICATION](what: number): void {
    const playback = this[PICTURE]
    if (what === NOTIFICATION.ENTER_TREE) {
      playback.update(playback.isPlaying, animatorOf(playback.record.core!))
      if (!this.isNodeReady) playback.animator!.holdForThisFrame(playback)
    } else if (what === NOTIFICATION.EXIT_TREE) {
      playback.update(playback.isPlaying, null)
    } else if (what === NOTIFICATION.READY && playback.autoplay !== '') {
      this.play(playback.autoplay)
    }
  }
}

function livePlayback(sprite: AnimatedSprite2D): Playback {
  alive(sprite[RECORD])
  return sprite[PICTURE]
}

function rewind(playback: Playback, clip: SpriteClip, toEnd: boolean): void {
  playback.seek(clip, toEnd ? Math.max(0, clip.textures.length - 1) : 0, Number(toEnd))
}

interface PlaybackState {
  readonly animation: string
  readonly frame: number
  readonly progress: number
  readonly speed: number
  readonly isPlaying: boolean
}

/** A paused sprite that is not yet ready has nothing to say beyond its properties. */
function playbackOf(sprite: AnimatedSprite2D): PlaybackState | undefined {
  const { animation, frame, frameProgress: progress, isPlaying } = sprite
  if (!sprite.spriteFrames?.hasAnimation(animation) || !(isPlaying || sprite.isNodeReady)) return undefined
  return { animation, frame, progress, speed: sprite[PICTURE].customSpeed, isPlaying }
}

function restorePlayback(sprite: AnimatedSprite2D, state: PlaybackState | undefined): void {
  if (state) {
    sprite.play(state.animation, state.speed)
    sprite.setFrameAndProgress(state.frame, state.progress)
  }
  if (!state?.isPlaying) sprite.pause()
}
