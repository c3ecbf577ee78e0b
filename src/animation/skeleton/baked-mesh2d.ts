import { checkNumber, invalid } from '../../core/checks.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { alive, coreOf } from '../../core/scene/nodes/record.ts'
import { COVERS, ON_NOTIFICATION, RECORD, SLOT } from '../../core/scene/nodes/symbols.ts'
import { Signal } from '../../core/scene/scripts/signal.ts'
import { BLEND_MODES, blendIndex, type BlendMode } from '../../graphics/draw-lists/quads.ts'
import { animationNotFound } from '../keyframes/animation-library.ts'
import { AnimationPlayer } from '../keyframes/animation-player.ts'
import { BAKE, BakedAnimation, CLIP } from './baked-animation.ts'
import { Crowd, Member } from './crowd.ts'
import type { Vector2 } from '../../core/math/index.ts'

/** A character that plays the clips of a `BakedAnimation`, with no bone nodes. Its process mode and time scale apply. */
export class BakedMesh2D extends Node2D {
  static {
    declareBuiltIn(this, {
      baked: 'resource',
      animation: 'string',
      animationTime: 'number',
      speedScale: 'number',
      followedPlayer: 'node',
      blendMode: { kind: 'string', choices: BLEND_MODES },
      'baked:playback': {
        get: (mesh) => (mesh.#baked ? [mesh.animation, mesh.#current.elapsed, mesh.#member.isPlaying] : undefined),
        set(mesh, state?: [animation: string, elapsed: number, isPlaying: boolean]) {
          if (!state) return
          mesh.animation = state[0]
          mesh.#member.isPlaying = state[2]
          mesh.animationTime = state[1]
        },
        afterReady: true,
      },
    })
  }

  readonly #member = new Member(() => this.#catchUp())
  #baked: BakedAnimation | null = null
  #crowd: Crowd | null = null
  #finished: Signal<[name: string]> | null = null
  #isInTree = false

  constructor(options?: Options<BakedMesh2D>) {
    super()
    // Clips are found in the first, and times in the second.
    if (options?.baked) this.baked = options.baked
    if (options?.animation) this.animation = options.animation
    applyOptions<BakedMesh2D>(this, options)
  }

  /** When a clip that does not loop has reached its end. */
  get animationFinished(): Signal<[name: string]> {
    return (this.#finished ??= new Signal(this))
  }

  /** Its shape and clips. A new one starts the clip of the same name, or else its first. Default null. */
  get baked(): BakedAnimation | null {
    return this.#baked
  }
  set baked(baked: BakedAnimation | null) {
    if (baked !== null && !(baked instanceof BakedAnimation)) throw invalid('baked', 'a BakedAnimation or null', baked)
    alive(this[RECORD])
    if (baked === this.#baked) return
    this.#leaveCrowd()
    const names = baked?.animationNames ?? []
    const name = names.includes(this.animation) ? this.animation : names[0]
    this.#baked = baked
    this.#member.clip = null
    if (baked) this.play(name)
    this.#joinCrowd()
  }

  /** The current clip. Setting another plays it. Default: the first. */
  get animation(): string {
    return this.#member.clip?.name ?? ''
  }
  set animation(name: string) {
    if (name !== this.animation) this.play(name)
  }

  /** Seconds into the clip. A time outside a loop is wrapped into it, and any other is clamped. */
  get animationTime(): number {
    return this.#current.time
  }
  set animationTime(seconds: number) {
    checkNumber('animationTime', seconds)
    if (!this.#member.clip) return
    this.#member.seek(seconds)
    this.#crowd?.writeClock(this.#member)
  }

  /** Multiplies the clip's speed. 0 holds it, and negative plays backwards. Default 1. */
  get speedScale(): number {
    return this.#member.speed
  }
  set speedScale(scale: number) {
    this.#current.speed = checkNumber('speedScale', scale)
    this.#crowd?.writeClock(this.#member)
  }

  /** A player whose clip and time it shows in place of its own, so that it can stand in for a live character. Default null. */
  get followedPlayer(): AnimationPlayer | null {
    return this.#member.leader
  }
  set followedPlayer(player: AnimationPlayer | null) {
    if (player !== null && !(player instanceof AnimationPlayer))
      throw invalid('followedPlayer', 'an AnimationPlayer or null', player)
    this.#current.leader = player
    this.#crowd?.writeClock(this.#member)
  }

  /** How the node's colours combine with what is behind it. Default `'normal'`. */
  get blendMode(): BlendMode {
    return BLEND_MODES[this.#member.blend]
  }
  set blendMode(mode: BlendMode) {
    this.#current.blend = blendIndex(mode)
    this.#crowd?.show(this.#member)
  }

  /** Starts a clip, from its end if the speed is negative. If that clip is playing, it goes on. */
  play(name: string = this.animation): void {
    alive(this[RECORD])
    if (!this.#baked) throw animationNotFound(name, [])
    const member = this.#member
    const clip = this.#baked[CLIP](name)
    if (clip === member.clip && member.isPlaying) return
    member.clip = clip
    member.isPlaying = true
    this.animationTime = member.speed < 0 ? clip.length : 0
  }

  [COVERS](point: Vector2): boolean {
    return this.#baked !== null && this.#baked[BAKE].covers(this.#current.frame, point)
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what !== NOTIFICATION.ENTER_TREE && what !== NOTIFICATION.EXIT_TREE) return
    this.#isInTree = what === NOTIFICATION.ENTER_TREE
    this.#leaveCrowd()
    this.#joinCrowd()
  }

  /** The member, with the time that its crowd has reached. */
  get #current(): Member {
    this.#crowd?.readClock(this.#member)
    return this.#member
  }

  #joinCrowd(): void {
    if (!this.#baked || !this.#isInTree) return
    this.#member.slot = this[SLOT]
    this.#crowd = Crowd.of(coreOf(this[RECORD]), this.#baked)
    this.#crowd.add(this.#member)
  }

  #leaveCrowd(): void {
    this.#crowd?.remove(this.#member)
    this.#crowd = null
  }

  #catchUp(): void {
    const { leader, isPlaying } = this.#member
    if (!this.#crowd) return
    if (!leader) return isPlaying ? undefined : this.#finished?.emit(this.animation)
    // If the clip was not baked, that is reported once.
    this.followedPlayer = null
    if (leader.isFreed) return
    if (leader.currentAnimation !== '') this.animation = leader.currentAnimation
    this.animationTime = leader.currentAnimationPosition
    this.followedPlayer = leader
  }
}
