import { AudioPlayer, AudioPlayer2D } from '../../audio/index.ts'
import { CanvasLayer, SubViewport } from '../../canvas/index.ts'
import { Color, Rect2, Vector2 } from '../../math/index.ts'
import { exp } from '../../math/portable.ts'
import { Camera2D, Node, Node2D } from '../../scene/index.ts'
import { Timer } from '../../time/index.ts'
import type { Entry } from '../entry.ts'
import { sound } from '../resources/media.ts'
import { bool, choice, color, degrees, mapped, number, sides, string, vector } from '../text/kinds.ts'
import type { Kind, Reader } from '../text/reader.ts'
import { attempt, omit, quote } from '../text/source.ts'
import { alike, extend, from, type NodeType, type NodeTypes, type Rules } from './node-type.ts'

const NO_LIMIT = 10_000_000
const VIEWPORT_SIZE = new Vector2(512, 512)
const BACKDROP = new Color(0.3, 0.3, 0.3)

const tint: Kind<Color> = (value, site) => {
  const { r, g, b, a } = color(value, site)
  if (Math.max(r, g, b, a) > 1) omit(site, `${quote(site.key)} cannot brighten: its channels stop at 1.`)
  return new Color(r, g, b, a)
}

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

/** A node that draws reads its own material. */
export const node2d: NodeType = extend(canvasItem, Node2D, alike({ skew: number }), 'material')

export const canvasLayer: NodeType = extend(
  node,
  CanvasLayer,
  {
    ...alike({ layer: number, visible: bool, offset: vector, rotation: number, scale: vector }),
    followViewport: from('follow_viewport_enabled', bool),
  },
  'transform',
)

/** The size of the part of the world that a camera shows. */
function viewSize(reader: Reader, { tree }: Entry): Vector2 {
  return tree.root.designSize.div(reader.get('zoom', vector) ?? Vector2.ONE)
}

const camera: Rules = {
  ...alike({ zoom: vector, enabled: bool }),
  offset(reader, entry) {
    const offset = reader.get('offset', vector)
    const isTopLeft = reader.get('anchor_mode', choice(true, false))
    return isTopLeft
      ? viewSize(reader, entry)
          .div(2)
          .add(offset ?? Vector2.ZERO)
      : (offset ?? Vector2.ZERO)
  },
  limits(reader) {
    const [left, top] = ['limit_left', 'limit_top'].map((key) => reader.get(key, number) ?? -NO_LIMIT)
    const [right, bottom] = ['limit_right', 'limit_bottom'].map((key) => reader.get(key, number) ?? NO_LIMIT)
    const isLimited = reader.get('limit_enabled', bool) !== false && Math.min(-left, -top, right, bottom) < NO_LIMIT
    return isLimited ? new Rect2(left, top, right - left, bottom - top) : null
  },
  smoothing(reader) {
    const speed = reader.get('position_smoothing_speed', number) ?? 5
    return reader.get('position_smoothing_enabled', bool) && speed > 0 ? 1 / speed : 0
  },
  deadZone(reader, entry) {
    const { left = 0.2, top = 0.2, right = 0.2, bottom = 0.2 } = sides(reader, 'drag_*_margin', 0.2) ?? {}
    const across = reader.get('drag_horizontal_enabled', bool) ? (left + right) / 2 : 0
    const down = reader.get('drag_vertical_enabled', bool) ? (top + bottom) / 2 : 0
    return viewSize(reader, entry).mul(new Vector2(across, down))
  },
}

const audio: Rules = {
  sound: from('stream', sound),
  volume: from(
    'volume_db',
    mapped(number, (decibels) => exp((decibels / 20) * Math.LN10)),
  ),
  pitch: from('pitch_scale', number),
  autoplay: from('autoplay', bool),
  bus(reader, { tree }) {
    return reader.get('bus', (value, site) => {
      const name = string(value, site).toLowerCase()
      if (name === 'master') return null
      return attempt(site, `The bus ${quote(string(value, site))}`, () => tree.audio.bus(name) && name)
    })
  },
}
/** The loader reads `parameters/looping`. */
const AUDIO_IGNORED = 'parameters/looping playback_type area_mask'

export const CORE_TYPES: NodeTypes = {
  Node: node,
  Node2D: node2d,
  CanvasLayer: canvasLayer,
  Camera2D: extend(node2d, Camera2D, camera, 'process_callback'),
  Timer: extend(node, Timer, {
    ...alike({ waitTime: number, oneShot: bool, autostart: bool, ignoreTimeScale: bool }),
    physics: from('process_callback', choice(true, false)),
  }),
  AudioStreamPlayer: extend(node, AudioPlayer, audio, AUDIO_IGNORED),
  AudioStreamPlayer2D: extend(
    node2d,
    AudioPlayer2D,
    {
      ...audio,
      maxDistance: from('max_distance', number),
      panStrength: from(
        'panning_strength',
        mapped(number, (strength) => Math.min(strength / 2, 1)),
      ),
    },
    AUDIO_IGNORED,
  ),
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
