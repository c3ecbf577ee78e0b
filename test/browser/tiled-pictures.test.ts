// Compares maps, pixel by pixel, with what Tiled's own `tmxrasterizer` draws.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { describe, expect } from 'vitest'
import { filesFor, GRIDS, isLoose } from '../formats/tiled/drawn-maps.ts'
import { folderWith } from '../resources/assets/support.ts'
import { test } from '../support/browser.ts'

declare const tiled

const SAMPLES = '../shared/samples/tiled'

interface Options {
  /** The point of the map at the top left corner of Tiled's picture. */
  origin?: number[]
  /** The names of layers to leave out. */
  hidden?: string[]
  /** Whether a pixel may match its left or right neighbour. */
  loose?: boolean
}

function rasterize(map: string, hidden: readonly string[]): string {
  const picture = join(folderWith({}), 'map.png')
  const options = ['--no-smoothing', ...hidden.flatMap((name) => ['--hide-layer', name])]
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' }
  execFileSync('tmxrasterizer', [...options, map, picture], { env, stdio: 'pipe' })
  return `data:image/png;base64,${readFileSync(picture).toString('base64')}`
}

/** Tiled draws the outlines of shapes and the engine does not, so their points are looked for in its picture. */
async function compare(
  page: Page,
  folder: string,
  path: string,
  { origin = [0, 0], hidden = [], loose = false }: Options = {},
) {
  await page.unrouteAll()
  await page.route('**/levels/**', (route) =>
    route.fulfill({ path: join(folder, decodeURIComponent(route.request().url().split('/levels/')[1])) }),
  )
  return page.evaluate(
    async ({ path, picture, origin, hidden, loose }) => {
      await loadEntry('tiled')
      const image = await createImageBitmap(await (await fetch(picture)).blob())
      const { width, height } = image
      const theirs = Object.assign(document.createElement('canvas'), { width, height })
      const context = theirs.getContext('2d')!
      context.drawImage(image, 0, 0)
      const unbacked = readPixels(theirs)
      context.globalCompositeOperation = 'destination-over'
      context.fillRect(0, 0, width, height)
      const expected = readPixels(theirs)

      const canvas = document.body.appendChild(document.createElement('canvas'))
      canvas.style.cssText = `width: ${width}px; height: ${height}px`
      const viewport = { width, height, pixelArt: true }
      const modules = [tiled.tiled()]
      const game = await engine.startGame({ canvas, viewport, modules, autoRun: false, assetRoot: '/levels/' })
      const map = game.scene.add((await game.tree.assets.load<any>(tiled.tiledMap(path))).instantiate())
      map.position = engine.v(-origin[0], -origin[1])
      const isOnOutline: boolean[] = []
      const visit = (node) => {
        if (hidden.includes(node.name)) return void (node.visible = false)
        // The rasterizer has no camera, and so no parallax.
        if (node.name.endsWith('Parallax')) node.scrollOffset = engine.v(0, 0)
        else if (node.name.startsWith('Object') && node.constructor === engine.Node2D) {
          for (const point of tiled.tiledData(node).points ?? []) {
            const { x, y } = node.toGlobal(point)
            isOnOutline.push([-0.5, 0.5].some((dx) => [-0.5, 0.5].some((dy) => unbacked.at(x + dx, y + dy)[3] > 200)))
          }
        }
        node.children.forEach(visit)
      }
      visit(map)
      game.step()
      const ours = readPixels(canvas)
      let different = loose ? 0 : ours.countDifferences(expected, 2)
      for (let y = 0; loose && y < height; y++) {
        for (let x = 1; x < width - 1; x++) {
          if (![-1, 0, 1].some((dx) => String(ours.at(x + dx, y)) === String(expected.at(x, y)))) different++
        }
      }
      game.destroy()
      canvas.remove()
      return { different, drawn: width * height - expected.count([0, 0, 0]), isOnOutline }
    },
    { path, picture: rasterize(join(folder, path), hidden), origin, hidden, loose },
  )
}

describe('maps look as Tiled draws them', { timeout: 180_000 }, () => {
  test.for(['orthogonal', 'isometric', 'staggered', 'hexagonal'])('%s', async (orientation, { page }) => {
    for (const grid of GRIDS.filter((each) => each.orientation === orientation)) {
      const folder = folderWith(filesFor(grid))
      const name = Object.values(grid).join(' ')
      for (const path of ['tiles.tmx', 'objects.tmx']) {
        const { different, drawn } = await compare(page, folder, path, { loose: path === 'tiles.tmx' && isLoose(grid) })
        expect.soft(different, `${name}: ${path}`).toBe(0)
        expect(drawn).toBeGreaterThan(1000)
      }
      expect.soft((await compare(page, folder, 'shapes.tmx')).isOnOutline, name).toEqual(Array(7).fill(true))
    }
  })

  test.runIf(existsSync(SAMPLES))('the samples', async ({ page }) => {
    // Tiled 1.8 reads no oblique map, has fonts of its own, and draws an object from a template as a bare outline.
    const paths = readdirSync(SAMPLES, { recursive: true, encoding: 'utf8' }).filter(
      (path) => path.endsWith('.tmx') && !/oblique|text_object/.test(path),
    )
    expect(paths.length).toBeGreaterThan(20)
    for (const path of paths) {
      const hidden = ['Object group', 'Object Layer 1', 'spawn']
      const origin = path.includes('infinite') ? [-512, 0] : [0, 0]
      expect.soft((await compare(page, SAMPLES, path, { hidden, origin })).different, path).toBe(0)
    }
  })
})
