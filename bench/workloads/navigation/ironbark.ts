import { rect } from 'ironbark'
import { AStarGrid2D, type DiagonalMode, FlowField } from 'ironbark/navigation'
import { ironbarkStage } from '../../stages/ironbark.ts'
import type { Setting, Trial } from '../../workload.ts'
import { pointOf, SIDE, type Walls } from './maps.ts'
import { fieldTrial, pathTrial, type Trips } from './scene.ts'

async function gridOf(setting: Setting, walls: Walls, diagonalMode: DiagonalMode): Promise<AStarGrid2D> {
  await ironbarkStage(setting)
  const grid = new AStarGrid2D({ region: rect(0, 0, SIDE, SIDE), diagonalMode })
  walls.forEach((isWall, cell) => grid.setPointSolid(pointOf(cell), isWall === 1))
  return grid
}

export async function paths(setting: Setting, trips: Trips): Promise<Trial> {
  const grid = await gridOf(setting, trips.walls, trips.hasDiagonals ? 'onlyIfNoObstacles' : 'never')
  const [[start]] = trips.trips
  return {
    ...pathTrial(
      trips,
      (from, to) => grid.getIdPath(from, to),
      (step) => step,
    ),
    // An edit makes the grid forget what earlier runs have taught it.
    prepare() {
      grid.setPointSolid(start)
      grid.setPointSolid(start, false)
    },
  }
}

export async function field(setting: Setting, walls: Walls): Promise<Trial> {
  const flow = new FlowField(await gridOf(setting, walls, 'onlyIfNoObstacles'))
  const flood = (goal: number): void => {
    flow.goals = [pointOf(goal)]
    flow.update()
  }
  return fieldTrial(walls, flood, (cell) => flow.distanceAt(pointOf(cell)))
}
