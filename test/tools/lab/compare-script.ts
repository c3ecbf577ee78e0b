// A user's script, which strays in the fifth frame on the JS kernel.
import { Game, Node2D, Scene } from 'ironbark'
import { compareKernels } from 'ironbark/lab'

let kernel = ''
const { stepAsync } = Game.prototype
Game.prototype.stepAsync = function (frames) {
  kernel = this.kernel
  return stepAsync.call(this, frames)
}

class Level extends Scene {
  walker = this.add(new Node2D())

  override process(): void {
    this.walker.x += this.tree.rng.float()
    if (kernel === 'js' && this.tree.frameCount === 5) this.walker.y++
  }
}

console.log(JSON.stringify(await compareKernels({ main: Level }, { frames: 20, warmUpFrames: 2 })))
