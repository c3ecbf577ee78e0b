import { Color, Vector2 } from '../../../core/math/index.ts'
import { Marker2D } from '../../../core/scene/index.ts'
import { Node, Node2D } from '../../../core/scene/index.ts'
import { Timer } from '../../../core/time/index.ts'
import { SubViewport } from '../../../graphics/effects/index.ts'
import { CanvasLayer } from '../../../graphics/layers/index.ts'
import { VisibleOnScreenNotifier2D } from '../../../graphics/visibility/index.ts'
import type { NodeEntry, NodeType } from '../entry.ts'
import { blendMode } from '../resources/media.ts'
import { bool, choice, degrees, number, rect, tint, vector } from '../text/kinds.ts'
import type { Reader } from '../text/reader.ts'
import { alike, extend, from, type NodeTypes } from './node-type.ts'

const VIEWPORT_SIZE = new Vector2(512, 512)
const BACKDROP = new Color(0.3, 0.3, 0.3)

export const node: NodeType = extend(
  null,
  Node,
  {
    ...alike({
      processMode: choice('inherit', 'pausable', 'whenPaused', 'always', 'disabled'),
      processPriority: number,
      uniqueNameInOwner: bool,
    }),
    physicsProcessPriority: from('process_physics_priority', number),
    physicsInterpolation: from('physics_interpolation_mode', choice(true, true, false)),
  },
  'script auto_translate.*',
)

export const canvasItem: NodeType = extend(
  node,
  Node2D,
  {
    ...alike({
      visible: bool,
      modulate: tint,
      selfModulate: tint,
      showBehindParent: bool,
      topLevel: bool,
      zIndex: number,
      zAsRelative: bool,
      position: vector,
      scale: vector,
    }),
    // Only animations have it in degrees.
    rotation: (reader) => reader.get('rotation_degrees', degrees) ?? reader.get('rotation', number),
    ySort: from('y_sort_enabled', bool),
  },
  'use_parent_material light_mask',
)

/** Only the nodes that are `drawn` read their material. */
export const node2d: NodeType = extend(canvasItem, Node2D, alike({ skew: number }), 'material')

function blendModeOf(reader: Reader, { parent }: NodeEntry): unknown {
  if (parent && reader.get('use_parent_material', bool)) return blendModeOf(parent.reader(), parent)
  const mode = reader.get('material', blendMode)
  return mode === null ? 'normal' : mode
}

export const drawn: NodeType = extend(node2d, node2d.class, { blendMode: blendModeOf })

export const canvasLayer: NodeType = extend(
  node,
  CanvasLayer,
  {
    ...alike({ layer: number, visible: bool, offset: vector, rotation: number, scale: vector }),
    followViewport: from('follow_viewport_enabled', bool),
  },
  'transform',
)

export const CORE_TYPES: NodeTypes = {
  Node: node,
  Node2D: node2d,
  CanvasLayer: canvasLayer,
  Marker2D: extend(node2d, Marker2D, {}, 'gizmo_extents'),
  VisibleOnScreenNotifier2D: extend(node2d, VisibleOnScreenNotifier2D, alike({ rect }), 'show_rect'),
  Timer: extend(node, Timer, {
    ...alike({ waitTime: number, oneShot: bool, autostart: bool, ignoreTimeScale: bool }),
    physics: from('process_callback', choice(true, false)),
  }),
  SubViewport: {
    ...extend(
      node,
      SubViewport,
      { autoRedraw: from('render_target_update_mode', choice(false, false, true, true, true)) },
      'handle_input_locally disable_3d',
    ),
    options(reader) {
      const { x, y } = reader.get('size', vector) ?? VIEWPORT_SIZE
      const pixelArt = reader.get('canvas_item_default_texture_filter', choice(true, false, false, true)) ?? false
      const background = reader.get('transparent_bg', bool) ? Color.TRANSPARENT : BACKDROP
      return { width: x, height: y, pixelArt, background }
    },
  },
}
