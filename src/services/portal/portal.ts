import { checkChoice } from '../../core/checks.ts'
import { CORE } from '../../core/scene/nodes/symbols.ts'
import { callFunction, contain } from '../../core/scene/scripts/script-calls.ts'
import type { SceneTree } from '../../core/scene/tree/scene-tree.ts'

/** An advert at a natural break, or one that the player chose to watch for a reward. */
export type AdvertKind = 'interstitial' | 'rewarded'

/** What the site that hosts a game wants to be told. Each hook forwards to that site's SDK, and all are optional. */
export interface PortalHooks {
  /** Called before anything loads. The game waits for it. */
  init?(): unknown
  /** Called as the first scene's assets arrive, with a part that rises from 0 to 1. */
  loadingProgress?(fraction: number): void
  /** Called once the first frame is drawn. */
  firstFrame?(): void
  /** Called when play starts or resumes, and never twice running. */
  gameplayStart?(): void
  /** Called when play stops, and before an advert that interrupts it. */
  gameplayStop?(): void
  /** Shows an advert, and settles when it is over. To say that none was watched, it resolves to false or rejects. */
  advert?(kind: AdvertKind): Promise<unknown>
}

const REASON = 'advert'

/** `tree.get(Portal)`: the game's side of the site that hosts it. It needs the `portal()` module. */
export class Portal {
  readonly #tree: SceneTree
  readonly #hooks: PortalHooks
  #isPlaying = false
  #siteThinksPlaying = false

  /** Made by `portal()`. */
  constructor(tree: SceneTree, hooks: PortalHooks) {
    this.#tree = tree
    this.#hooks = hooks
  }

  /** Whether an advert break is under way. */
  get isInAdvertBreak(): boolean {
    return this.#tree[CORE].isHeld
  }

  /** Says that the player is playing: not in a menu, a pause screen or a result screen. */
  startGameplay(): void {
    this.#isPlaying = true
    this.#tellSite()
  }

  /** Says that the player has stopped playing. */
  stopGameplay(): void {
    this.#isPlaying = false
    this.#tellSite()
  }

  /**
   * Stops the game's frames, however it is stepped, and its sound until an advert is over, and resolves to whether one
   * was watched. It leaves `tree.paused` and other reasons to be silent alone. In another break it is false at once.
   */
  async advertBreak(kind: AdvertKind = 'interstitial'): Promise<boolean> {
    checkChoice('An advert', kind, ['interstitial', 'rewarded'])
    if (!this.#hooks.advert || this.isInAdvertBreak) return false
    const { audio, [CORE]: core } = this.#tree
    core.isHeld = true
    audio.mute(REASON)
    audio.pause(REASON)
    try {
      this.#tellSite()
      return await this.#show(kind)
    } finally {
      core.isHeld = false
      audio.resume(REASON)
      audio.unmute(REASON)
      if (!core.destroyed) this.#tellSite()
    }
  }

  async #show(kind: AdvertKind): Promise<boolean> {
    try {
      return (await this.#hooks.advert!(kind)) !== false
    } catch (error) {
      // An advert blocker, or a site with nothing to show, must not stop the game.
      console.warn('The advert was not shown.', error)
      return false
    }
  }

  #tellSite(): void {
    const isPlaying = this.#isPlaying && !this.isInAdvertBreak
    if (isPlaying === this.#siteThinksPlaying) return
    this.#siteThinksPlaying = isPlaying
    contain(callFunction, () => (isPlaying ? this.#hooks.gameplayStart?.() : this.#hooks.gameplayStop?.()))
  }
}
