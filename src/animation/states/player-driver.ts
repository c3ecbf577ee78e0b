// Only types come from the keyframes' classes, so that a game whose trees drive sprites does not download them.
import { EngineError } from '../../core/errors.ts'
import { SLACK } from '../../core/scene/frame/clock.ts'
import type { AnimationPlayer } from '../keyframes/animation-player.ts'
import type { AnimationCall } from '../keyframes/animation.ts'
import type { Binding } from '../keyframes/binding.ts'
import type { Channel } from '../keyframes/channel.ts'
import { LEND, type Loan } from '../keyframes/loan.ts'
import type { Playhead } from '../keyframes/playhead.ts'
import type { ClipTiming, Driver, PlayingMotion } from './driver.ts'
import type { CheckedGraph } from './graph.ts'

/** The weight of what has none: it adds nothing to a sum, yet it sets the properties that nothing else animates. */
const FAINT = 1e-30

/** One of the player's clips. A round of a ping-pong is there and back. */
class LentClip {
  readonly length: number
  readonly loop: boolean
  readonly playhead: Playhead
  /** Whether it set discrete keys in the last turn, and so knows how they stand. */
  wasHeard = false

  constructor(playhead: Playhead) {
    const { length, loopMode } = playhead.animation
    this.playhead = playhead
    this.length = loopMode === 'pingPong' ? length * 2 : length
    this.loop = loopMode !== 'none'
  }

  /** Moves the playhead to a motion's phase. */
  follow({ phase }: PlayingMotion): void {
    const time = phase * this.length
    this.playhead.time = time > this.playhead.animation.length ? this.length - time : time
  }

  collectCalls({ from, to, repeats }: PlayingMotion, due: Required<AnimationCall>[]): void {
    const { calls, length, loopMode } = this.playhead.animation
    const places = loopMode === 'pingPong' ? calls.length * 2 : calls.length
    for (let round = 0; round <= (repeats ? to : 0); round++) {
      for (let i = 0; i < places; i++) {
        const isBack = i >= calls.length
        const call = calls[isBack ? places - 1 - i : i]
        // At its two ends a ping-pong passes a call once.
        if (call.time > length || (isBack && (call.time === 0 || call.time === length))) continue
        const time = round * this.length + (isBack ? this.length - call.time : call.time) - SLACK
        if (time > from * this.length && time <= to * this.length) due.push(call)
      }
    }
  }
}

/** Blends a player's clips on the player's nodes. */
export class PlayerDriver implements Driver {
  readonly blends = true
  readonly #player: AnimationPlayer
  readonly #loan: Loan
  readonly #clips = new Map<string, LentClip>()
  readonly #due: Required<AnimationCall>[] = []
  // The clips that were passed in this turn, and then those of the turn before.
  readonly #heard: LentClip[] = []
  readonly #heardTimes: number[] = []
  #heardCount = 0
  readonly #heardBefore: LentClip[] = []
  #heardBeforeCount = 0
  /** The place in `heard` of the clip whose keys are being set. */
  #setting = 0
  // The parts of this turn's pose.
  readonly #parts: LentClip[] = []
  readonly #bindings: Binding[] = []
  readonly #times: number[] = []
  readonly #weights: number[] = []
  #partCount = 0

  constructor(player: AnimationPlayer, graph: CheckedGraph) {
    if (graph.flips)
      throw new EngineError('INVALID_ARGUMENT', 'Only a sprite has flipH. For an AnimationPlayer, key the scale.')
    for (const clip of graph.clips) player.getAnimation(clip)
    this.#player = player
    this.#loan = player[LEND]()
  }

  get isStale(): boolean {
    return this.#loan.isStale()
  }

  measure(name: string, timing: ClipTiming): void {
    const clip = this.#clip(name)
    timing.seconds = clip.length
    timing.loops = clip.loop
  }

  pass(playing: PlayingMotion): void {
    const clip = this.#clip(playing.lead.clip)
    if (!clip.wasHeard || playing.from < 0) {
      clip.playhead.seek(0)
      // As the player does, it looks for missing nodes whenever a clip starts.
      if (this.#loan.rig.hasGaps) this.#loan.rig.clear()
    }
    if (clip.playhead.animation.calls.length > 0) clip.collectCalls(playing, this.#due)
    clip.follow(playing)
    this.#heardTimes[this.#heardCount] = clip.playhead.time
    this.#heard[this.#heardCount++] = clip
  }

  mix(playing: PlayingMotion): void {
    for (let i = 0; i < playing.count; i++) {
      const clip = this.#clip(playing.clips[i].clip)
      clip.follow(playing)
      this.#times[this.#partCount] = clip.playhead.time
      this.#weights[this.#partCount] = Math.max(playing.weight, FAINT) * playing.shares[i]
      this.#parts[this.#partCount++] = clip
    }
  }

  apply(): void {
    const player = this.#player
    const { rig } = this.#loan
    if (player.isPlaying) player.pause()
    this.#pose()
    this.#setDiscreteKeys()
    if (this.#due.length > 0) for (const call of this.#due.splice(0)) if (!player.isFreed) rig.call(call)
    // Outside a tree the player may be collected at any time, and could then give nothing back.
    if (player.isFreed || !player.isInsideTree) rig.clear()
  }

  #clip(name: string): LentClip {
    let clip = this.#clips.get(name)
    if (!clip) this.#clips.set(name, (clip = new LentClip(this.#loan.playheadOf(name))))
    return clip
  }

  #pose(): void {
    const bindings = this.#bindings
    const count = this.#partCount
    this.#partCount = 0
    for (let i = 0; i < count; i++) bindings[i] = this.#parts[i].playhead.bindingIn(this.#loan.rig)
    if (count === 1) {
      bindings[0].sample(this.#times[0])
    } else {
      for (let i = 0; i < count; i++) bindings[i].beginBlend()
      for (let i = 0; i < count; i++) bindings[i].blend(this.#times[i], this.#weights[i])
    }
    // Setters are scripts, so they run once the kernel has finished.
    for (let i = 0; i < count; i++) bindings[i].flush()
  }

  #setDiscreteKeys(): void {
    for (let i = 0; i < this.#heardBeforeCount; i++) this.#heardBefore[i].wasHeard = false
    for (let i = 0; i < this.#heardCount && !this.#player.isFreed; i++) {
      const clip = (this.#heardBefore[i] = this.#heard[i])
      this.#setting = i
      clip.wasHeard = true
      clip.playhead.time = this.#heardTimes[i]
      clip.playhead.setDiscreteKeys(clip.playhead.bindingIn(this.#loan.rig), this.#isOverruled)
      this.#heardBeforeCount = i + 1
    }
    this.#heardCount = 0
  }

  readonly #isOverruled = (channel: Channel): boolean => {
    for (let i = this.#setting + 1; i < this.#heardCount; i++) {
      const { discrete } = this.#heard[i].playhead.bindingIn(this.#loan.rig)
      for (let k = 0; k < discrete.length; k++) if (discrete[k].channel === channel) return true
    }
    return false
  }
}
