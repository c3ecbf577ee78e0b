import { checkKeys, invalid } from '../../core/checks.ts'

const POINTS = ['e', 'se', 's', 'sw', 'w', 'nw', 'n', 'ne']

/** How `compass` names its clips. */
export interface CompassOptions {
  /** The number of directions. Default 8. */
  ways?: 2 | 4 | 8
  /** Whether the western directions show the eastern clips, mirrored. Default false. */
  mirror?: boolean
}

/** The `directions` of a blend space whose clips are named `prefix` and then `e`, `se`, `s`, and so on. North is up. */
export function compass(prefix: string, options: CompassOptions = {}): { clip: string; flipH: boolean }[] {
  const { ways = 8, mirror = false } = checkKeys('compass', options, ['ways', 'mirror'])
  if (![2, 4, 8].includes(ways)) throw invalid('ways', '2, 4 or 8', ways)
  return POINTS.filter((_, i) => i % (POINTS.length / ways) === 0).map((point) => ({
    clip: prefix + (mirror ? point.replace('w', 'e') : point),
    flipH: mirror && point.endsWith('w'),
  }))
}
