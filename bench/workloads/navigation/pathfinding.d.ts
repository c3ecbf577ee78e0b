// As much of PathFinding.js as the benchmark uses. The package has no types.
declare module 'pathfinding' {
  namespace PF {
    interface Node {
      x: number
      y: number
      walkable: boolean
    }
    class Grid {
      nodes: Node[][]
      constructor(walls: number[][])
    }
    class AStarFinder {
      constructor(options: { diagonalMovement: number; heuristic: unknown })
      findPath(fromX: number, fromY: number, toX: number, toY: number, grid: Grid): [x: number, y: number][]
    }
    const JumpPointFinder: typeof AStarFinder
    const DiagonalMovement: Record<'Never' | 'OnlyWhenNoObstacles', number>
    const Heuristic: Record<'manhattan' | 'octile', unknown>
  }
  export default PF
}
