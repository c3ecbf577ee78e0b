import { checkChoice, checkKeys, checkNumber, invalid } from '../checks.ts'
import { checkColor } from '../math/color.ts'
import { Color, type ColorLike } from '../math/index.ts'
import { intervalAt } from '../math/interval.ts'
import { declareBuiltInResource } from '../properties/resources.ts'

/** A colour at a place on a `Gradient`, from 0 to 1. */
export interface GradientStop<C extends ColorLike = ColorLike> {
  readonly offset: number
  readonly color: C
}

/** Whether a gradient blends between its stops, or holds each colour until the next. */
export type GradientInterpolation = 'linear' | 'constant'

function checkStop(stop: GradientStop): GradientStop<Color> {
  const { offset, color } = checkKeys("A gradient's stop", stop, ['offset', 'color'])
  return { offset: checkNumber("A stop's offset", offset), color: checkColor(color) }
}

/** An immutable colour that varies from 0 to 1: over a particle's life, or along a line. */
export class Gradient {
  static {
    declareBuiltInResource(this, { argumentsOf: ({ stops, interpolation }) => [stops, interpolation] })
  }

  /** From the least offset to the most. */
  readonly stops: readonly GradientStop<Color>[]
  readonly interpolation: GradientInterpolation

  /** Plain colours are spread evenly from 0 to 1. */
  constructor(stops: readonly (GradientStop | ColorLike)[], interpolation: GradientInterpolation = 'linear') {
    if (!Array.isArray(stops) || stops.length === 0) throw invalid('A gradient', 'an array of at least one stop', stops)
    const last = Math.max(stops.length - 1, 1)
    this.interpolation = checkChoice('interpolation', interpolation, ['linear', 'constant'])
    this.stops = stops
      .map((stop: GradientStop | ColorLike, i) =>
        checkStop(typeof stop !== 'object' || stop instanceof Color ? { offset: i / last, color: stop } : stop),
      )
      .sort((a, b) => a.offset - b.offset)
  }

  /** The colour at `offset`. The first and last colours go on past their stops. */
  sample(offset: number): Color {
    const { stops } = this
    checkNumber('The place on a gradient', offset)
    const index = intervalAt(stops.length, (i) => stops[i].offset, offset)
    const from = stops[index]
    const to = stops[index + 1]
    if (!to || offset <= from.offset || this.interpolation === 'constant') return from.color
    return from.color.lerp(to.color, (offset - from.offset) / (to.offset - from.offset))
  }
}

export function checkGradient(what: string, gradient: Gradient | null): Gradient | null {
  if (gradient === null || gradient instanceof Gradient) return gradient
  throw invalid(what, 'a Gradient or null', gradient)
}
