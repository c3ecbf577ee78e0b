import { Camera2D, Rect2, Texture, type TextureFilter, TileMapLayer, TileSet } from 'ironbark'
import { startGame } from 'ironbark/browser'

/** A texture with a texel for each letter. */
function paint(rows: string[], filter: TextureFilter = 'nearest') {
  const image = new OffscreenCanvas(rows[0].length, rows.length)
  const context = image.getContext('2d')!
  rows.forEach((row, y) =>
    row.split('').forEach((letter, x) => {
      context.fillStyle = { R: '#f00', G: '#0f0', W: '#fff', Y: '#ff0' }[letter]!
      context.fillRect(x, y, 1, 1)
    }),
  )
  return Texture.fromImage(image, { filter })
}

/** A blue view of 96 x 64 pixels with a camera, and an empty layer. */
async function start({ pixelArt = false, tileSize = 4 } = {}) {
  const canvas = document.body.appendChild(document.createElement('canvas'))
  canvas.style.cssText = 'width: 96px; height: 64px'
  const viewport = { width: 96, height: 64, background: 0x0000ff, pixelArt }
  const game = await startGame({ canvas, autoRun: false, viewport })
  const tileSet = new TileSet({ tileSize })
  const layer = game.scene.add(new TileMapLayer({ tileSet }))
  const camera = game.scene.add(new Camera2D({ x: 48, y: 32 }))
  const shoot = () => (game.step(), readPixels(canvas))
  const scatter = (x: number, y: number) => {
    const tiles = [paint(['RRGG', 'RRGG', 'WWYY', 'WWYW']), paint(['YYYY', 'YRRY', 'YRGY', 'YYYY'])].map((texture) =>
      tileSet.addTile(texture),
    )
    layer.fillCells(new Rect2(x - 20, y - 20, 60, 60), tiles[0])
    for (let i = 0; i < 40; i++) layer.setCell({ x: x + i, y: y + ((i * 7) % 16) }, tiles[1])
  }
  return { canvas, game, tileSet, layer, camera, shoot, scatter }
}

export const tiles = { start, paint }
Object.assign(globalThis, { tiles })
