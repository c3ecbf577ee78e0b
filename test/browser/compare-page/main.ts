import { Scene, Sprite2D, Texture } from 'ironbark'
import { compareKernels } from 'ironbark/lab'

class Level extends Scene {
  override ready(): void {
    const texture = Texture.fromImage(Object.assign(document.createElement('canvas'), { width: 1, height: 1 }))
    for (let i = 0; i < 200; i++) this.add(new Sprite2D({ texture }))
    this.tree.storage.set('best', 1)
  }

  override process(): void {
    if (location.search.includes('throws')) throw new Error('Lost my way.')
    for (const sprite of this.children as Sprite2D[]) sprite.x += this.tree.rng.float()
  }
}

const comparison = await compareKernels({ id: 'compared', main: Level }, { frames: 16, warmUpFrames: 0 }).catch(
  ({ code, message }) => ({ code, message }),
)
document.querySelector('output')!.value = JSON.stringify(comparison)
