import { invalid } from '../../core/checks.ts'
import { Color, Vector2 } from '../../core/math/index.ts'
import type { ViewportOptions } from '../../core/scene/view/viewport.ts'
import type { InputOptions } from '../../services/input/index.ts'
import { type LeftOut, warnOfLeftOut } from '../packed/left-out.ts'
import { action, BUILT_IN_ACTIONS } from './input-map.ts'
import { color, number, string, vector } from './text/kinds.ts'
import { parseSections } from './text/parser.ts'
import { Reader } from './text/reader.ts'
import { malformed, quote, Source } from './text/source.ts'
import type { Property } from './text/values.ts'

const CONFIG_VERSION = 5
/** Settings for the editor, for exports, and for a native window or renderer. */
const NOT_FOR_THE_WEB =
  /^(application|editor|debug|layer_names|dotnet|file|folder|importer|global_group|rendering\/(renderer|textures\/vram)|display\/window\/(size|stretch|handheld|vsync)|physics\/common\/physics_interpolation)/

/** What a game takes from `project.godot`. */
export interface GodotProject {
  /** For the game's `viewport` option: the window's size and stretching, the texture filter and the clear colour. */
  readonly viewport: ViewportOptions
  /** For the game's `input` option: the input map, with Godot's `ui_` actions for moving, accepting and cancelling. */
  readonly input: InputOptions
  /** For `physics({ gravity })`. */
  readonly gravity: Vector2
  /** The settings that have no effect here. */
  readonly leftOut: readonly LeftOut[]
}

function scaleModeOf(reader: Reader): ViewportOptions['scaleMode'] {
  const key = 'display/window/stretch/aspect'
  const aspect = reader.get(key, string) ?? 'keep'
  const isWhole = reader.get('display/window/stretch/scale_mode', string) === 'integer'
  if (aspect === 'expand' && !isWhole) return 'expand'
  if (aspect !== 'keep') {
    reader.omit(key, `The aspect ${quote(aspect)} is left out: the view keeps its size, between bars.`)
  }
  return isWhole ? 'integer' : 'keep'
}

/** Reads the text of a Godot 4 `project.godot`. */
export function readGodotProject(text: string): GodotProject {
  if (typeof text !== 'string') throw invalid('The project', 'the text of project.godot', text)
  const source = new Source('project.godot')
  const settings = new Map<string, Property>()
  for (const { tag, properties } of parseSections(text, source)) {
    for (const [key, property] of properties) settings.set(tag ? `${tag}/${key}` : key, property)
  }
  const reader = new Reader({ source, line: 1 }, settings)
  if (reader.get('config_version', number) !== CONFIG_VERSION) {
    const place = settings.get('config_version') ?? reader.place
    throw malformed(place, `It must have config_version=${CONFIG_VERSION}, as Godot 4 writes.`)
  }

  const viewport: ViewportOptions = {
    width: reader.get('display/window/size/viewport_width', number) ?? 1152,
    height: reader.get('display/window/size/viewport_height', number) ?? 648,
    scaleMode: scaleModeOf(reader),
    pixelArt: [0, 3].includes(reader.get('rendering/textures/canvas_textures/default_texture_filter', number) ?? 1),
    background: reader.get('rendering/environment/defaults/default_clear_color', color) ?? new Color(0.3, 0.3, 0.3),
  }
  const actions = reader.keys(/^input\/(.+)/).map(([key, name]) => [name, reader.get(key, action)!] as const)
  const down = reader.get('physics/2d/default_gravity_vector', vector) ?? new Vector2(0, 1)
  const gravity = down.mul(reader.get('physics/2d/default_gravity', number) ?? 980)

  reader.ignore(NOT_FOR_THE_WEB)
  reader.omitUnread('the project')
  warnOfLeftOut(source.leftOut)
  return {
    viewport,
    input: { actions: { ...BUILT_IN_ACTIONS, ...Object.fromEntries(actions) } as InputOptions['actions'] },
    gravity,
    leftOut: source.leftOut,
  }
}
