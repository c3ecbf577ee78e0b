import { Marker2D, VisibleOnScreenNotifier2D } from '../../drawing/index.ts'
import { type ActionName, TouchButton } from '../../input/index.ts'
import { Rect2, Vector2 } from '../../math/index.ts'
import { Line2D, Path2D, PathFollow2D, Polygon2D } from '../../meshes/index.ts'
import { Particles2D } from '../../particles/index.ts'
import { Bone2D, Skeleton2D } from '../../skeleton/index.ts'
import { AnimatedSprite2D, Sprite2D } from '../../sprites/index.ts'
import type { Entry } from '../entry.ts'
import { ParallaxBackground, ParallaxLayer, RepeatingParallax2D } from '../parallax.ts'
import { curve, curve2d, gradient } from '../resources/curves.ts'
import { blendMode, spriteFrames, texture } from '../resources/media.ts'
import { particleMaterial, particleSettings } from '../resources/particles.ts'
import {
  bool,
  choice,
  color,
  colors,
  degrees,
  nodePath,
  raw,
  rows,
  transform,
  list,
  mapped,
  number,
  numbers,
  rect,
  string,
  vector,
  vectors,
} from '../text/kinds.ts'
import type { Reader } from '../text/reader.ts'
import { attempt, quote } from '../text/source.ts'
import { canvasLayer, node2d } from './core.ts'
import { alike, extend, from, type NodeType, type NodeTypes, type Rule, type Rules } from './node-type.ts'

function blendModeOf(reader: Reader, { parent }: Entry): unknown {
  if (parent && reader.get('use_parent_material', bool)) return blendModeOf(parent.reader(), parent)
  return reader.get(
    'material',
    mapped(blendMode, (mode) => mode ?? 'normal'),
  )
}

export const drawn: NodeType = extend(node2d, node2d.class, { blendMode: blendModeOf })

const sprite = extend(drawn, Sprite2D, {
  ...alike({ offset: vector, flipH: bool, flipV: bool }),
  pivot: from(
    'centered',
    mapped(bool, (isCentered) => (isCentered ? new Vector2(0.5, 0.5) : Vector2.ZERO)),
  ),
})

const emitter = extend(
  drawn,
  Particles2D,
  alike({
    amount: number,
    lifetime: number,
    oneShot: bool,
    preprocess: number,
    speedScale: number,
    explosiveness: number,
    randomness: number,
    localCoords: bool,
    texture,
    emitting: bool,
  }),
  'visibility_rect fixed_fps fract_delta interpolate seed',
)

const fromMaterial = Object.keys(particleSettings(true)).map((name): [string, Rule] => [
  name,
  (reader) => reader.get('process_material', particleMaterial)?.[name],
])

const cap = choice('none', 'box', 'round')

function repeatSize(key: string): Rule {
  return (reader, entry) => {
    const size = reader.get(key, vector)
    const isPlainSprite = (child: Entry): boolean =>
      child.type.class === Sprite2D && child.children.size === 0 && !child.properties.has('rotation')
    if (size && ![...entry.children.values()].every(isPlainSprite)) {
      reader.omit(key, `"${key}" repeats only the upright Sprite2D nodes that are directly below.`)
    }
    return size
  }
}

/** Godot's button has its picture's top left corner at its origin, and ours the centre. */
const touchButton: Rules = {
  action(reader, { tree }) {
    return reader.get('action', (value, site) => {
      const name = string(value, site) as ActionName
      return name ? attempt(site, 'This action', () => (tree.input.isActionPressed(name), name)) : null
    })
  },
  texture: from('texture_normal', texture),
  radius: from(
    'texture_normal',
    mapped(texture, (picture) => (picture ? picture.width / 2 : undefined)),
  ),
  visible: (reader) => (reader.get('visible', bool) ?? true) && Boolean(reader.get('texture_normal', texture)),
  position(reader) {
    const half = (reader.get('texture_normal', texture)?.size ?? Vector2.ZERO).div(2)
    return half.mul(reader.get('scale', vector) ?? Vector2.ONE).add(reader.get('position', vector) ?? Vector2.ZERO)
  },
}

export const DRAWING_TYPES: NodeTypes = {
  Sprite2D: extend(
    sprite,
    Sprite2D,
    {
      texture: from('texture', texture),
      region(reader) {
        const [isEnabled, region] = [reader.get('region_enabled', bool), reader.get('region_rect', rect)]
        return isEnabled === undefined ? undefined : isEnabled ? (region ?? new Rect2()) : null
      },
      ...alike({ hframes: number, vframes: number }),
      frame(reader) {
        const cell = reader.get('frame_coords', vector)
        const frame = reader.get('frame', number)
        return cell ? cell.y * (reader.get('hframes', number) ?? 1) + cell.x : frame
      },
    },
    'region_filter_clip_enabled',
  ),
  AnimatedSprite2D: extend(
    sprite,
    AnimatedSprite2D,
    alike({ spriteFrames, animation: string, autoplay: string, frame: number, speedScale: number }),
    'frame_progress',
  ),
  Polygon2D: extend(drawn, Polygon2D, {
    ...alike({
      color,
      offset: vector,
      texture,
      textureOffset: vector,
      textureScale: vector,
      textureRotation: number,
      polygon: vectors,
      internalVertexCount: number,
      polygons: list(numbers),
    }),
    skeleton: (reader, entry) => entry.pathTo(reader, 'skeleton', nodePath, Skeleton2D),
    bones,
    uv: perCorner('uv', vectors),
    vertexColors: perCorner('vertex_colors', colors),
    antialiased: from('antialiased', bool, false),
    textureRepeat: from('texture_repeat', choice(false, false, true), false),
  }),
  Line2D: extend(
    drawn,
    Line2D,
    {
      ...alike({
        points: vectors,
        closed: bool,
        width: number,
        widthCurve: curve,
        defaultColor: color,
        gradient,
        texture,
        textureMode: choice(undefined, 'tile', 'stretch'),
        jointMode: choice('sharp', 'bevel', 'round'),
        beginCapMode: cap,
        endCapMode: cap,
        sharpLimit: number,
      }),
      antialiased: from('antialiased', bool, false),
    },
    'round_precision texture_repeat',
  ),
  Skeleton2D: extend(node2d, Skeleton2D),
  Bone2D: extend(
    node2d,
    Bone2D,
    {
      rest: from('rest', transform),
      boneLength: from('length', number),
      boneAngle: from('bone_angle', degrees),
    },
    'auto_calculate_length_and_angle',
  ),
  Path2D: extend(node2d, Path2D, { curve: from('curve', curve2d) }),
  PathFollow2D: extend(
    node2d,
    PathFollow2D,
    alike({ rotates: bool, loop: bool, hOffset: number, vOffset: number, progress: number, progressRatio: number }),
    'cubic_interp',
  ),
  Marker2D: extend(node2d, Marker2D, {}, 'gizmo_extents'),
  VisibleOnScreenNotifier2D: extend(node2d, VisibleOnScreenNotifier2D, alike({ rect }), 'show_rect'),
  CPUParticles2D: extend(emitter, Particles2D, particleSettings(false)),
  GPUParticles2D: extend(emitter, Particles2D, Object.fromEntries(fromMaterial)),
  Parallax2D: extend(
    node2d,
    RepeatingParallax2D,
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
  TouchScreenButton: extend(node2d, TouchButton, touchButton),
}

const boneWeights = rows(
  list(raw),
  2,
  ([path, weights], site) => [nodePath(path, site), numbers(weights, site)] as const,
)

/** Godot passes over a bone that is missing, or whose weights do not fit the corners. */
function bones(reader: Reader, entry: Entry): unknown {
  const skeleton = entry.find(reader.get('skeleton', nodePath) ?? '')
  const corners = reader.get('polygon', vectors)?.length
  const fitting = reader.get('bones', boneWeights)?.filter(([path, weights]) => {
    const fits = weights.length === corners && skeleton?.find(path)?.type.class === Bone2D
    if (!fits && weights.some(Boolean)) reader.omit('bones', `The bone ${quote(path)} is missing, or does not fit.`)
    return fits
  })
  return fitting && Object.fromEntries(fitting)
}

/** Godot does without a list that has not one item for each corner. */
function perCorner(key: string, kind: typeof vectors | typeof colors): Rule {
  return (reader) => {
    const items = reader.get<unknown[]>(key, kind)
    return items && (items.length === reader.get('polygon', vectors)?.length ? items : [])
  }
}
