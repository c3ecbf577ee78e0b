// Runs a jostling crowd of every shape on both kernels, and prints where they first differ.
import { Node2D, Scene, v } from 'ironbark'
import { compareKernels } from 'ironbark/lab'
import { addTiles, addWalker, anyHitbox } from './support.ts'

class Arena extends Scene {
  override ready(): void {
    const { rng } = this.tree
    addTiles(this, ['######', '#    #', '# #  #', '#    #', '######']).rotation = 0.1
    const parent = this.add(new Node2D({ rotation: 1, scale: v(1, -1.2) }))
    for (let i = 0; i < 120; i++) {
      const walker = addWalker(i % 2 ? this : parent, v(100, 60), anyHitbox(rng))
      walker.goal = rng.direction().mul(300)
      walker.hitbox.entered.connect(() => (walker.rotation += 0.01))
      walker.hitbox.bodyEntered.connect(() => (walker.speed += 0.1))
    }
  }
}

console.log(JSON.stringify(await compareKernels({ main: Arena }, { frames: 100, warmUpFrames: 0 })))
