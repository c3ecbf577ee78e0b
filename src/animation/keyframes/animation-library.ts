import { didYouMean, invalid } from '../../core/checks.ts'
import { EngineError } from '../../core/errors.ts'
import { declareBuiltInResource } from '../../core/properties/resources.ts'
import { Animation, type AnimationDefinition } from './animation.ts'

/** Rises when any library loses a clip, which makes players let go of those that they have bound. */
export let removals = 0

export function animationNotFound(name: string, names: readonly string[]): EngineError {
  const remedy = names.length > 0 ? didYouMean(String(name), names) : ' None has been added.'
  return new EngineError('ANIMATION_NOT_FOUND', `There is no animation "${name}".${remedy}`)
}

/** Named animations. Any number of players may share one. */
export class AnimationLibrary {
  static {
    declareBuiltInResource(this, { argumentsOf: (library) => [Object.fromEntries(library.#animations)] })
  }

  readonly #animations = new Map<string, Animation>()

  constructor(animations: Readonly<Record<string, Animation | AnimationDefinition>> = {}) {
    for (const [name, animation] of Object.entries(animations)) this.addAnimation(name, animation)
  }

  /** In the order in which they were added. */
  get animationNames(): string[] {
    return [...this.#animations.keys()]
  }

  /** Whether there is an animation of this name. */
  hasAnimation(name: string): boolean {
    return this.#animations.has(name)
  }

  /** Throws if there is none of this name. */
  getAnimation(name: string): Animation {
    const animation = this.#animations.get(name)
    if (!animation) throw animationNotFound(name, this.animationNames)
    return animation
  }

  /** Adds an animation, under a name that is not yet taken. */
  addAnimation(name: string, animation: Animation | AnimationDefinition): void {
    if (!name || name.includes('/')) throw invalid("An animation's name", 'text with no "/"', name)
    if (this.hasAnimation(name)) throw new EngineError('DUPLICATE_NAME', `There is an animation "${name}" already.`)
    this.#animations.set(name, animation instanceof Animation ? animation : new Animation(animation))
  }

  /** Removes an animation. A player that is playing it goes on until it is given another. */
  removeAnimation(name: string): void {
    this.getAnimation(name)
    this.#animations.delete(name)
    removals++
  }
}
