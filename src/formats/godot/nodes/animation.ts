import { AnimationLibrary, AnimationPlayer } from '../../../animation/keyframes/index.ts'
import type { NodeEntry } from '../entry.ts'
import { readAnimation } from '../resources/animations.ts'
import { type ResourceKind, resourceKind } from '../resources/resource.ts'
import { bool, choice, list, nodePath, number, raw, record, rows, string } from '../text/kinds.ts'
import type { Reader } from '../text/reader.ts'
import { attempt, quote } from '../text/source.ts'
import { node } from './core.ts'
import { alike, extend, from, type NodeTypes } from './node-type.ts'

/** What a track means depends on the class of its target, so each player has the libraries converted for it. */
const libraryKinds = new WeakMap<NodeEntry, ResourceKind<AnimationLibrary>>()

function libraryKind(root: NodeEntry | null): ResourceKind<AnimationLibrary> {
  const animation = resourceKind('an animation', { Animation: (reader) => readAnimation(reader, root) })
  return resourceKind('an animation library', {
    AnimationLibrary(reader) {
      const library = new AnimationLibrary()
      const clips = reader.get('_data', record)
      for (const [name] of clips?.unread() ?? []) {
        const clip = clips!.get(name, animation)
        if (clip) attempt(reader.place, `The animation ${quote(name)}`, () => library.addAnimation(name, clip))
      }
      return library
    },
  })
}

function libraries(reader: Reader, entry: NodeEntry): Record<string, AnimationLibrary> {
  const root = entry.find(reader.get('root_node', nodePath) ?? '..')
  // Instances share their scene's, unless the tracks start outside it or a script has been replaced.
  const holder = entry.isUnfolded || !root?.base ? entry : entry.origin
  if (!libraryKinds.has(holder)) libraryKinds.set(holder, libraryKind(root))
  const kind = libraryKinds.get(holder)!
  const listed = reader.get('libraries', record)
  const named = [
    ...(listed?.unread() ?? []).map(([name]) => [name, listed!.get(name, kind)] as const),
    ...reader.keys(/^libraries\/(.*)/).map(([key, name]) => [name, reader.get(key, kind)] as const),
  ]
  return Object.fromEntries(named.flatMap(([name, library]) => (library ? [[name, library]] : [])))
}

const blendTimes = rows(list(raw), 3, ([first, second, seconds], site) => [
  string(first, site),
  string(second, site),
  number(seconds, site),
])
const processMode = choice(true, false)

export const ANIMATION_TYPES: NodeTypes = {
  AnimationPlayer: extend(
    node,
    AnimationPlayer,
    {
      ...alike({ rootNode: nodePath, speedScale: number }),
      libraries,
      defaultBlendTime: from('playback_default_blend_time', number),
      blendTimes: from('blend_times', blendTimes),
      physics: (reader) =>
        reader.get('callback_mode_process', processMode) ?? reader.get('playback_process_mode', processMode),
      autoplay(reader, entry) {
        const name = reader.get('autoplay', string)
        if (!name) return name
        const [clip, library = ''] = name.split('/').reverse()
        const found = new Map(Object.entries(libraries(reader, entry))).get(library)?.hasAnimation(clip)
        if (!found) reader.omit('autoplay', `There is no animation ${quote(name)} to play.`)
        return found && reader.get('active', bool) !== false ? name : ''
      },
    },
    'reset_on_save',
  ),
}
