// Each map has pictures of its own, which are loaded for it and unloaded after it.
import { tex } from 'ironbark'
import { Battlefield } from './battlefield.ts'

export class Greenmoor extends Battlefield {
  static override assets = { ground: tex('art/moor.svg'), tree: tex('art/oak.svg', { resolution: 2.6 }) }
  readonly plan = { title: 'Greenmoor', seed: 3, ...Greenmoor.assets }

  moveOn(): Promise<boolean> {
    return this.tree.changeScene(Frostfell)
  }
}

export class Frostfell extends Battlefield {
  static override assets = { ground: tex('art/fell.svg'), tree: tex('art/pine.svg', { resolution: 2.6 }) }
  readonly plan = { title: 'Frostfell', seed: 8, ...Frostfell.assets }

  moveOn(): Promise<boolean> {
    return this.tree.changeScene(Greenmoor)
  }
}
