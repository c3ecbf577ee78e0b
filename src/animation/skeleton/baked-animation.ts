import { checkFunction, checkKeys, checkPositive, invalid } from '../../core/checks.ts'
import type { Rect2 } from '../../core/math/index.ts'
import { declareBuiltInResource } from '../../core/properties/resources.ts'
import { SLACK } from '../../core/scene/frame/clock.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { RECORD } from '../../core/scene/nodes/symbols.ts'
import { contain } from '../../core/scene/scripts/script-calls.ts'
import { AnimationLibrary, animationNotFound } from '../keyframes/animation-library.ts'
import type { Animation, AnimationLoopMode } from '../keyframes/animation.ts'
import { Playhead } from '../keyframes/playhead.ts'
import { Rig } from '../keyframes/rig.ts'
import { Bake } from './bake.ts'
import { cannotBake } from './parts.ts'
import { Node } from '../../core/scene/nodes/node.ts'
import { gameFor } from '../../core/scene/scripts/script-scope.ts'

/** A baked animation's `Bake`. */
export const BAKE: unique symbol = Symbol('bake')
/** Gives the `BakedClip` of a name, or throws. */
export const CLIP: unique symbol = Symbol('clip')

/** What a `BakedAnimation` is made from. */
export interface BakedAnimationOptions {
  /** Makes a new character. Each is readied under the game's root if its scripts need that, posed, and freed. */
  model: () => Node2D
  /** The clips, whose paths start from the model. */
  library: AnimationLibrary
  /** Frames a second, at least. Vertices move in straight lines between them. Default 30. */
  frameRate?: number
}

/** Where one clip's frames are. They are evenly spaced, with one at each end. */
export interface BakedClip {
  readonly name: string
  readonly length: number
  readonly loopMode: AnimationLoopMode
  readonly firstFrame: number
  readonly steps: number
}

const setsItselfUp = ({ enterTree, ready, children }: Node): boolean =>
  enterTree !== Node.prototype.enterTree || ready !== Node.prototype.ready || children.some(setsItselfUp)

/** Lets a model's `enterTree` and `ready` finish building it. */
function setUp(model: Node2D): void {
  const game = gameFor(null)
  if (!game) throw cannotBake(model, "it has an enterTree or a ready, which need a game. Bake it from a game's script")
  game.tree.root.add(model)
}

function withModel(make: () => Node2D, use: (model: Node2D) => void): void {
  const model = make()
  if (!(model instanceof Node2D)) throw invalid('What model() returns', 'a Node2D', model)
  if (model.parent) throw cannotBake(model, 'it has a parent. Return a new node from model()')
  try {
    if (setsItselfUp(model)) setUp(model)
    use(model)
  } finally {
    model.free()
  }
}

/** A character's clips, sampled once into a texture that any number of `BakedMesh2D` nodes share. */
export class BakedAnimation {
  static {
    declareBuiltInResource(this, { contentOf: () => null })
  }

  /** The box around every pose. */
  readonly bounds: Rect2
  readonly [BAKE]: Bake
  readonly #clips = new Map<string, BakedClip>()

  constructor(options: BakedAnimationOptions) {
    const { model, library, frameRate = 30 } = checkKeys('A BakedAnimation', options, ['model', 'library', 'frameRate'])
    checkFunction('model', model)
    checkPositive('frameRate', frameRate)
    if (!(library instanceof AnimationLibrary) || library.animationNames.length === 0)
      throw invalid('library', 'an AnimationLibrary with at least one clip', library)
    let frames = 0
    for (const name of library.animationNames) {
      const { length, loopMode } = library.getAnimation(name)
      const steps = Math.max(1, Math.ceil(length * frameRate - SLACK))
      this.#clips.set(name, { name, length, loopMode, firstFrame: frames, steps })
      frames += steps + 1
    }
    let bake!: Bake
    withModel(model, (node) => (bake = new Bake(node, frames)))
    this[BAKE] = bake
    // Each clip gets a new model, so that it keeps nothing of the clip before.
    for (const clip of this.#clips.values())
      withModel(model, (node) => contain(() => this.#sample(node, clip, library.getAnimation(clip.name))))
    this.bounds = bake.bounds
  }

  /** The names that `BakedMesh2D.play` takes. */
  get animationNames(): string[] {
    return [...this.#clips.keys()]
  }

  [CLIP](name: string): BakedClip {
    const clip = this.#clips.get(name)
    if (!clip) throw animationNotFound(name, this.animationNames)
    return clip
  }

  #sample(model: Node2D, { name, length, steps }: BakedClip, animation: Animation): void {
    const rig = new Rig(model[RECORD])
    const playhead = new Playhead(name, animation, 1)
    Bake.prepare(model)
    try {
      for (let step = 0; step <= steps; step++) {
        const binding = playhead.bindingIn(rig)
        playhead.time = (step / steps) * length
        binding.sample(playhead.time)
        binding.flush()
        playhead.setDiscreteKeys(binding)
        this[BAKE].addFrame(model, name)
      }
    } finally {
      rig.clear()
    }
  }
}
