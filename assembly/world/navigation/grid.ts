import { F64, I32, newF64, newI32, newU8, resize, toReal, U8 } from '../../target'
import { DIRECTION_MASK, DIRECTIONS, FIELD_MOVES, HEXAGON_STEPS, stepX, stepY } from './abi'

/** The cells of an `AStarGrid2D`. The facade writes the columns, and the kernel only reads them. */
export class Grid {
  stride: i32 = 0
  size: i32 = 0
  isHexagonal: bool = false
  /** By cell: 1 for a wall. */
  solid: U8 = newU8(0)
  /** By cell: the directions in which its neighbour is open. */
  around: U8 = newU8(0)
  /** By cell: the factor on the length of a step into it. It is empty while all are 1. */
  weights: F64 = newF64(0)
  /** No cell weighs less. */
  leastWeight: f64 = 1.0
  readonly moves: U8 = newU8(2 * FIELD_MOVES)
  /** By direction: what a step adds to a cell's index. */
  readonly offsets: I32 = newI32(DIRECTIONS)
  readonly stepsX: F64 = newF64(DIRECTIONS)
  readonly stepsY: F64 = newF64(DIRECTIONS)
  // By direction: the next one each way round that the cells have.
  readonly clockwise: U8 = newU8(DIRECTIONS)
  readonly anticlockwise: U8 = newU8(DIRECTIONS)

  layOut(stride: i32, size: i32, isHexagonal: bool): void {
    this.stride = stride
    this.size = size
    this.isHexagonal = isHexagonal
    this.solid = resize(this.solid, size)
    this.around = resize(this.around, size)
    this.weights = resize(this.weights, 0)
    for (let way = 0; way < DIRECTIONS; way++) {
      this.offsets[way] = stepY(way) * stride + stepX(way)
      this.stepsX[way] = toReal(stepX(way))
      this.stepsY[way] = toReal(stepY(way))
      this.clockwise[way] = this.turned(way, 1)
      this.anticlockwise[way] = this.turned(way, -1)
    }
  }

  private turned(way: i32, by: i32): i32 {
    const next = (way + by) & DIRECTION_MASK
    return this.isHexagonal && !((HEXAGON_STEPS >> next) & 1) ? (next + by) & DIRECTION_MASK : next
  }
}
