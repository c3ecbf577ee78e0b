import { type Body, scatter, seededRandom } from '../../stages/movers.ts'
import { VIEW } from '../../stages/view.ts'

/** A move that repeats for ever, always from the same start. */
export interface Trip {
  from: Body
  to: Body
  seconds: number
}

export function trips(count: number): Trip[] {
  const random = seededRandom()
  const ends = scatter(count, VIEW, random)
  return scatter(count, VIEW, random).map(({ x, y }, index) => ({
    from: { x, y, rotation: 0 },
    to: { x: ends[index].x, y: ends[index].y, rotation: random() * 6 },
    seconds: 1 + random() * 3,
  }))
}
