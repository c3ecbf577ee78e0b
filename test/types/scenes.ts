import { json, Node, Scene, type SceneTree, tex, type Texture } from 'ironbark'

declare const tree: SceneTree

class Title extends Scene {}
class Level extends Scene {
  static override assets = { hero: tex('hero.png'), waves: json<number[]>('waves.json') }
  readonly level: number

  constructor(params: { level: number }) {
    super()
    this.level = params.level
  }
}
class Score extends Node {
  best = 0
}

void tree.changeScene(Title)
void tree.changeScene(Level, { level: 2 })
// @ts-expect-error The parameters are required.
void tree.changeScene(Level)
// @ts-expect-error A parameter has the wrong type.
void tree.changeScene(Level, { level: '2' })
// @ts-expect-error A parameter is unknown.
void tree.changeScene(Level, { level: 2, lives: 3 })
// @ts-expect-error Only a scene can be current.
void tree.changeScene(Score)

tree.autoload(Score).best satisfies number
// @ts-expect-error An autoload has its class's type.
tree.autoload(Score).best satisfies string

Level.assets.waves.value satisfies number[]
void (tree.assets.load(Level.assets.hero) satisfies Promise<Texture>)
// @ts-expect-error The scene has no such asset.
Level.assets.villain satisfies Texture
// @ts-expect-error A path is not an asset.
void tree.assets.load('hero.png')
