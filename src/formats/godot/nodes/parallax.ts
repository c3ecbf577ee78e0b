import { Parallax2D, ParallaxBackground, ParallaxLayer } from '../../../graphics/parallax/index.ts'
import { Sprite2D } from '../../../graphics/sprites/index.ts'
import type { NodeEntry, Rule } from '../entry.ts'
import { bool, vector } from '../text/kinds.ts'
import { canvasLayer, node2d } from './core.ts'
import { alike, extend, type NodeTypes } from './node-type.ts'

function repeatSize(key: string): Rule {
  return (reader, entry) => {
    const size = reader.get(key, vector)
    const isPlainSprite = (child: NodeEntry): boolean =>
      child.type.class === Sprite2D && child.children.size === 0 && !child.properties.has('rotation')
    if (size && ![...entry.children.values()].every(isPlainSprite)) {
      reader.omit(key, `"${key}" repeats only the upright Sprite2D nodes that are directly below.`)
    }
    return size
  }
}

export const PARALLAX_TYPES: NodeTypes = {
  Parallax2D: extend(
    node2d,
    Parallax2D,
    {
      ...alike({ scrollScale: vector, scrollOffset: vector, autoscroll: vector }),
      repeatSize: repeatSize('repeat_size'),
    },
    'repeat_times screen_offset',
  ),
  ParallaxBackground: extend(
    canvasLayer,
    ParallaxBackground,
    alike({ scrollOffset: vector, scrollBaseOffset: vector, scrollBaseScale: vector, scrollIgnoreCameraZoom: bool }),
  ),
  ParallaxLayer: extend(node2d, ParallaxLayer, {
    ...alike({ motionScale: vector, motionOffset: vector }),
    motionMirroring: repeatSize('motion_mirroring'),
  }),
}
