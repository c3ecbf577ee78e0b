import { PHYSICS, PROCESS } from '../abi'
import { IntList, Pool } from './collections'
import { ProcessList } from './process-list'

/** What the kernel keeps for one game. */
export class Tree {
  readonly id: i32
  readonly process: ProcessList
  readonly physics: ProcessList
  readonly deleteQueue: IntList = new IntList()
  /** The first entry of `deleteQueue` that the running flush has not reached. */
  deleteCursor: i32 = 0

  constructor(id: i32) {
    this.id = id
    this.process = new ProcessList(id, PROCESS)
    this.physics = new ProcessList(id, PHYSICS)
  }

  list(pass: i32): ProcessList {
    return pass === PROCESS ? this.process : this.physics
  }
}

export const trees = new Pool<Tree>((id: i32): Tree => new Tree(id))
