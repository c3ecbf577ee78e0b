import { scatter, seededRandom } from '../../stages/movers.ts'
import { VIEW } from '../../stages/view.ts'

const COUNT = 50_000
const TESTS_PER_RUN = 20

export type Area = { width: number; height: number }

/** Turned sprites that all listen for clicks, in draw order. */
export function poses(area: Area) {
  return scatter(COUNT, area).map(({ x, y }, i) => ({ x, y, rotation: i }))
}

/** A trial whose run finds the topmost sprite at each of twenty new points of the screen. */
export function hitTests(topmostAt: (x: number, y: number) => { x: number; y: number } | null | undefined) {
  const random = seededRandom(2)
  const found: number[] = []
  return {
    run() {
      found.length = 0
      for (let i = 0; i < TESTS_PER_RUN; i++) {
        const hit = topmostAt(random() * VIEW.width, random() * VIEW.height)
        found.push(hit?.x ?? -1, hit?.y ?? -1)
      }
    },
    state: () => found,
  }
}
