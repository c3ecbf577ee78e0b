// PixiJS at its leanest: no Application, Assets or optional extension, and the image loads while the renderer starts.
import { Container, ImageSource, Sprite, Texture, Ticker, WebGLRenderer } from 'pixi.js'
import { HEIGHT, SPEED, WIDTH } from './rules.ts'

const renderer = new WebGLRenderer()
const [resource] = await Promise.all([
  fetch('hero.png').then(async (response) => createImageBitmap(await response.blob())),
  renderer.init({ width: WIDTH, height: HEIGHT, antialias: false, skipExtensionImports: true }),
])
document.body.append(renderer.canvas)

const stage = new Container()
const texture = new Texture({ source: new ImageSource({ resource }) })
const hero = stage.addChild(new Sprite({ texture, anchor: 0.5, x: WIDTH / 2, y: HEIGHT / 2 }))

const held = new Set<string>()
addEventListener('keydown', ({ code }) => held.add(code))
addEventListener('keyup', ({ code }) => held.delete(code))

Ticker.shared.add(({ deltaMS }) => {
  if (held.has('ArrowRight')) hero.x += (SPEED * deltaMS) / 1000
  renderer.render(stage)
})
