import { declareBuiltIn } from '../../core/properties/table.ts'
import { Node } from '../../core/scene/nodes/node.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { playingSound } from './sound-player.ts'

/** Plays one sound. It pauses with the node, and stops when that leaves the tree. */
export class AudioPlayer extends /* @__PURE__ */ playingSound(Node) {
  static {
    declareBuiltIn(this)
  }

  constructor(options?: Options<AudioPlayer>) {
    super()
    applyOptions<AudioPlayer>(this, options)
  }
}
