import { checkChoice, checkKeys, checkNumber, invalid } from '../../core/checks.ts'
import { declareBuiltInResource } from '../../core/properties/resources.ts'
import { type AnimationKey, type AnimationTrack, KeyframeTrack } from './track.ts'

/** An animation's checked tracks. */
export const TRACKS: unique symbol = Symbol('tracks')

const LOOP_MODES = ['none', 'linear', 'pingPong'] as const
/** In seconds. It is also the length of a clip that is a single pose. */
const LEAST_LENGTH = 0.001

/** What an animation does at its end: it finishes, starts again, or turns back. */
export type AnimationLoopMode = (typeof LOOP_MODES)[number]

/** A method that an animation calls as it passes a time. */
export interface AnimationCall {
  /** In seconds. */
  time: number
  /** The node. Default `'.'`: the player's root node. */
  path?: string
  method: string
  /** Default: none. */
  args?: readonly unknown[]
}

/** What an `Animation` is made from. */
export interface AnimationDefinition {
  /** In seconds. Keys past it are not used. Default: the time of the last key or call. */
  length?: number
  /** Default `'none'`. */
  loopMode?: AnimationLoopMode
  /** By node path and property, such as `'Body/Arm:rotation'` or `'.:position:x'`. */
  tracks?: Readonly<Record<string, AnimationTrack | readonly AnimationKey[]>>
  /** In any order. */
  calls?: readonly AnimationCall[]
}

/** An immutable clip of keyframes. Any number of players may share one, and its keys are stored once. */
export class Animation {
  static {
    declareBuiltInResource(this, {
      argumentsOf: ({ length, loopMode, tracks, calls }) => [{ length, loopMode, tracks, calls }],
    })
  }

  /** In seconds. */
  readonly length: number
  readonly loopMode: AnimationLoopMode
  /** In order of time. */
  readonly calls: readonly Readonly<Required<AnimationCall>>[]
  readonly [TRACKS]: readonly KeyframeTrack[]

  constructor(definition: AnimationDefinition = {}) {
    checkKeys('An Animation', definition, ['length', 'loopMode', 'tracks', 'calls'])
    const { length, loopMode = 'none', tracks = {}, calls = [] } = definition
    this.loopMode = checkChoice('loopMode', loopMode, LOOP_MODES)
    this[TRACKS] = Object.entries(tracks).map(([path, track]) => new KeyframeTrack(path, track))
    this.calls = calls.map(checkedCall).sort((a, b) => a.time - b.time)
    const lastCall = this.calls.at(-1)?.time ?? 0
    const end = this[TRACKS].reduce((time, track) => Math.max(time, track.definition.keys.at(-1)![0]), lastCall)
    this.length = Math.max(LEAST_LENGTH, checkNumber("An animation's length", length ?? end, 0))
  }

  /** The tracks by path, with their keys in order and their defaults filled in. */
  get tracks(): Record<string, Readonly<Required<AnimationTrack>>> {
    return Object.fromEntries(this[TRACKS].map(({ path, definition }) => [path, definition]))
  }
}

function checkedCall(call: AnimationCall): Required<AnimationCall> {
  const { time, path = '.', method, args = [] } = checkKeys('A call', call, ['time', 'path', 'method', 'args'])
  if (typeof method !== 'string') throw invalid("A call's method", 'a name', method)
  if (!Array.isArray(args)) throw invalid(`The args of "${method}"`, 'an array', args)
  return { time: checkNumber(`The time of "${method}"`, time, 0), path, method, args }
}
