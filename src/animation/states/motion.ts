import { checkKeys, checkList, checkNumber, invalid } from '../../core/checks.ts'
import { checkVector } from '../../core/math/check-vector.ts'
import { Vector2, type Vector2Like } from '../../core/math/index.ts'
import { type BlendSpace, CompassSpace, LineSpace, PlaneSpace } from './blend-spaces.ts'
import type { AnimationMotion } from './definition.ts'
import type { ParameterLayout } from './parameters.ts'

const MOST_POINTS = 64
const MOST_NESTING = 8

/** Any `AnimationMotion` that is an object, before it has been checked. */
interface Given {
  readonly clip?: string
  readonly flipH?: boolean
  readonly speed?: number | string
  readonly by?: string
  readonly discrete?: boolean
  readonly points?: readonly (readonly [number | Vector2Like, AnimationMotion])[]
  readonly directions?: readonly AnimationMotion[]
}

/** A clip or a blend space that has been checked. */
export class Motion {
  /** `''` for a blend space. */
  readonly clip: string = ''
  readonly flipH: boolean = false
  readonly speed: number
  /** Where the parameter that multiplies its speed is stored, or -1. */
  readonly speedAt: number
  readonly space: BlendSpace | null = null
  /** Where the parameter that gives the position is stored. */
  readonly positionAt: number = -1
  readonly isDiscrete: boolean = false
  /** By the space's points. */
  readonly children: readonly Motion[] = []

  /** `owner` names the state or one-shot, for errors. */
  constructor(owner: string, motion: AnimationMotion, layout: ParameterLayout, depth = 0) {
    const given: Given = typeof motion === 'string' ? { clip: motion } : motion
    const what = `The motion of "${owner}"`
    if (typeof given !== 'object' || given === null) throw invalid(what, "a clip's name or a blend space", given)
    const { clip, flipH = false, speed = 1, by, discrete = false, points, directions } = given
    this.speed = typeof speed === 'string' ? 1 : checkNumber(`The speed of "${owner}"`, speed, 0)
    this.speedAt = typeof speed === 'string' ? layout.find(speed, 'number').at : -1
    if (by === undefined && !points && !directions) {
      checkKeys(what, given, ['clip', 'flipH', 'speed'])
      if (typeof clip !== 'string' || clip === '') throw invalid(`The clip of "${owner}"`, 'a name', clip)
      this.clip = clip
      this.flipH = flipH
      return
    }

    checkKeys(what, given, ['by', 'speed', 'discrete', directions ? 'directions' : 'points'])
    checkNumber(`The nesting of "${owner}"`, depth + 1, 1, MOST_NESTING)
    if (by === undefined) throw invalid(`The "by" of "${owner}"`, "a parameter's name", by)
    const { at, kind } = directions ? layout.find(by, 'vector') : layout.find(by, 'number', 'vector')
    const { length } = checkList<unknown>(`The points of "${owner}"`, directions ?? points!, 1)
    checkNumber(`The number of points of "${owner}"`, length, 1, MOST_POINTS)
    const sorted = directions ? [] : sortedPoints(owner, points!, kind === 'number')
    const positions = sorted.map(([position]) => position)
    if (directions) this.space = new CompassSpace(length)
    else this.space = kind === 'number' ? new LineSpace(positions.map(({ x }) => x)) : new PlaneSpace(positions)
    const children = directions ?? sorted.map(([, child]) => child)
    this.children = children.map((child) => new Motion(owner, child, layout, depth + 1))
    this.positionAt = at
    this.isDiscrete = discrete
  }

  /** The clips that it can play. */
  get leaves(): Motion[] {
    return this.space ? this.children.flatMap((child) => child.leaves) : [this]
  }
}

function sortedPoints(owner: string, points: Given['points'] & {}, isLine: boolean): [Vector2, AnimationMotion][] {
  const what = `A position in "${owner}"`
  const sorted = points.map((point): [Vector2, AnimationMotion] => {
    if (point?.length !== 2) throw invalid(`A point of "${owner}"`, '[position, motion]', point)
    const [position, motion] = point
    return [
      isLine ? new Vector2(checkNumber(what, position as number), 0) : checkVector(what, position as Vector2Like),
      motion,
    ]
  })
  sorted.sort(([a], [b]) => a.x - b.x || a.y - b.y)
  const repeated = sorted.find(([position], i) => i > 0 && position.equals(sorted[i - 1][0]))?.[0]
  if (repeated) throw invalid(what, 'used once', isLine ? repeated.x : `${repeated.x}, ${repeated.y}`)
  return sorted
}
