import { counted, growing, resizable } from '../../sizes.ts'
import { fasterBy, nearlyLinear } from '../../targets.ts'
import type { Setting, Workload } from '../../workload.ts'
import { CHECK_RUNS, type Crowd, Maze, type Variant } from './scene.ts'

const CROWDS: Record<Crowd, string> = {
  walls: "characters that slide along a tile map's walls",
  horde: 'characters in a maze, stopped by each other',
  solid: 'solid hitboxes in a maze',
}
const VARIANTS: Record<Variant, string> = {
  plain: '',
  nested: ', under nested parents',
  mixed: ', of mixed shapes and sizes',
  polygons: ', with walls of static polygons',
  bevels: ', with a polygon on each tile',
}

const ironbark = async (setting: Setting, maze: Maze, crowd: Crowd, variant: Variant) =>
  (await import('./ironbark.ts')).runners(setting, maze, crowd, variant)

const race = (crowd: Crowd, factor: number): Workload =>
  resizable(5000, (count) => ({
    id: `maze-${crowd}`,
    title: `${counted(count)} ${CROWDS[crowd]}`,
    ironbark: (setting) => ironbark(setting, new Maze(count), crowd, 'plain'),
    peers: { phaser: async (setting) => (await import('./phaser.ts')).runners(setting, new Maze(count), crowd) },
    targets: [fasterBy(factor)],
    checkRuns: CHECK_RUNS,
    inStep: true,
  }))

/** The whole is ten districts like the tenth, each with a goal of its own, so that the two crowds bunch up alike. */
const growth = (crowd: Crowd, variant: Variant): Workload =>
  resizable(10_000, (size) => ({
    id: variant === 'plain' ? `growth-${crowd}` : `growth-${crowd}-${variant}`,
    title: `${counted(size)} ${CROWDS[crowd]}${VARIANTS[variant]}`,
    ...growing(
      size,
      (setting, count) => ironbark(setting, count === size ? new Maze(count, 5, 2) : new Maze(count), crowd, variant),
      nearlyLinear,
    ),
    checkRuns: CHECK_RUNS,
    inStep: true,
  }))

const growths = (crowd: Crowd): Workload[] => (Object.keys(VARIANTS) as Variant[]).map((each) => growth(crowd, each))

export default [race('walls', 3), race('horde', 4), race('solid', 10), ...growths('horde'), ...growths('solid')]
