// What an `AnimationGraph` is made from. It is all plain data, so that a scene file can hold it.
import type { Vector2, Vector2Like } from '../../core/math/index.ts'

/** A graph's parameters by name, with their first values. */
export type AnimationParameters = Readonly<Record<string, number | boolean | Vector2Like>>

type Widened<Value> = Value extends number ? number : Value extends boolean ? boolean : Vector2

/** The values that one tree has for the parameters `P`. */
export type ParameterValues<P> = { -readonly [Name in keyof P]: Widened<P[Name]> }

/** The parameters that can hold a `Kind`. */
type NameOf<P, Kind> = { [Name in keyof P]: Extract<P[Name], Kind> extends never ? never : Name }[keyof P] & string

interface Paced<P> {
  /** Multiplies its speed: a number from 0, or the name of a parameter that holds one. Default 1. */
  speed?: number | NameOf<P, number>
}

interface OneClip<P> extends Paced<P> {
  clip: string
  /** Mirrors a sprite. If any clip of a graph has this, the tree sets the sprite's `flipH` for all. Default false. */
  flipH?: boolean
}

interface Space<P, Kind> extends Paced<P> {
  /** The parameter that gives the position. */
  by: NameOf<P, Kind>
  /** Whether only the nearest point plays, as it always does on a sprite. Default false. */
  discrete?: boolean
}

interface PointSpace<P, Position> extends Space<P, Position> {
  /** In any order. */
  points: readonly (readonly [position: Position, motion: AnimationMotion<P>])[]
}

interface DirectionSpace<P> extends Space<P, Vector2Like> {
  /** Evenly spaced, clockwise from the right. While the vector is zero, its last direction counts. */
  directions: readonly AnimationMotion<P>[]
}

/** What a state or a one-shot plays: a clip, or a blend space along a line, on a plane or round the compass. */
export type AnimationMotion<P = AnimationParameters> =
  | string
  | OneClip<P>
  | PointSpace<P, number>
  | PointSpace<P, Vector2Like>
  | DirectionSpace<P>

/** Bounds on a number, or on a vector's length. */
export interface ParameterRange {
  above?: number
  atLeast?: number
  below?: number
  atMost?: number
}

type Test<Value> = Value extends boolean ? boolean : number | ParameterRange

/** The name of a boolean parameter, or values and ranges that parameters must all have. */
export type AnimationCondition<P = AnimationParameters> =
  | NameOf<P, boolean>
  | { readonly [Name in keyof P]?: Test<P[Name]> }

/** A way from one state to another. With neither `when` nor `auto`, only `travel` takes it. */
export interface AnimationTransition<P = AnimationParameters, State extends string = string> {
  /** `'*'` stands for every state but `to`. */
  from: State | readonly State[] | '*'
  to: State
  /** It is taken while this holds. */
  when?: AnimationCondition<P>
  /** Whether it is taken with no condition. Default false. */
  auto?: boolean
  /** `'sync'` starts as far through as the old state is. `'atEnd'` waits for that one's end. Default `'immediate'`. */
  switchMode?: 'immediate' | 'sync' | 'atEnd'
  /** Seconds of cross-fade. Default: the graph's `fade`. */
  fade?: number
  /** False goes on from where the new state was last left. Default true. */
  reset?: boolean
  /** Lower ones are preferred, and `travel` takes the path with the least sum. Default 1. */
  priority?: number
}

/** A motion that `fire` plays once, over the states. */
export interface AnimationOneShot<P = AnimationParameters> {
  play: AnimationMotion<P>
  /** In seconds. Default: the graph's `fade`. */
  fadeIn?: number
  /** In seconds, ending as the motion does. Default: the graph's `fade`. */
  fadeOut?: number
  /** Whether the state goes on making its calls and setting its discrete keys meanwhile. Default false. */
  layered?: boolean
}

/** What an `AnimationGraph` is made from. */
export interface AnimationGraphDefinition<
  P extends AnimationParameters = AnimationParameters,
  State extends string = string,
  Shot extends string = string,
> {
  /** Numbers, booleans and vectors, with their first values. Default: none. */
  parameters?: P
  states: Readonly<Record<State, NoInfer<AnimationMotion<P>>>>
  /** Default: the first state. */
  start?: NoInfer<State>
  /** Of two that are due and have one priority, the earlier is taken. Default: none. */
  transitions?: readonly NoInfer<AnimationTransition<P, State>>[]
  /** Each is a motion, or a motion with settings. Default: none. */
  oneShots?: Readonly<Record<Shot, NoInfer<AnimationMotion<P> | AnimationOneShot<P>>>>
  /** Seconds of fade for the transitions and one-shots that state none. Default 0. */
  fade?: number
}
