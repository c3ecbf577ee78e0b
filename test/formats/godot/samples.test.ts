import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { createGame, PackedScene, sceneFromJson, sceneToJson } from 'ironbark'
import {
  ColorPanel,
  godot,
  godotScene,
  ParallaxBackground,
  ParallaxLayer,
  readGodotProject,
  RepeatingParallax2D,
  ViewportPanel,
} from 'ironbark/godot'
import { physics } from 'ironbark/physics'
import { ui } from 'ironbark/ui'
import { expect, onTestFinished, test } from 'vitest'
import { everything } from '../packed/support.ts'
import { silenceWarnings } from './support.ts'

const SAMPLES = fileURLToPath(new URL('../../../../shared/samples/godot/', import.meta.url))
const PROJECTS = ['dodge_the_creeps', 'instancing', 'kinematic_character', 'platformer', 'pong', 'skeleton']

test.for(PROJECTS)('every scene of the demo project %s loads, runs and can be saved', async (name, { skip }) => {
  const assetRoot = SAMPLES + name
  if (!existsSync(assetRoot)) skip("Godot's demo projects are not in ../shared/samples/godot.")
  silenceWarnings()
  const { viewport, input, gravity } = readGodotProject(readFileSync(`${assetRoot}/project.godot`, 'utf8'))
  const classes = everything({ ColorPanel, ParallaxBackground, ParallaxLayer, RepeatingParallax2D, ViewportPanel })
  const game = await createGame({ assetRoot, viewport, input, modules: [godot(), ui(), physics({ gravity }), classes] })
  onTestFinished(() => game.destroy())
  for (const path of readdirSync(assetRoot, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.tscn'),
  )) {
    const root = game.scene.add((await game.tree.assets.load(godotScene(path))).instantiate())
    const nodes = readFileSync(`${assetRoot}/${path}`, 'utf8').matchAll(/^\[node name="(.*?)".* parent="(.*?)"/gm)
    for (const [, child, parent] of nodes) expect(root.getNode(`${parent}/${child}`).name).toBe(child)
    game.step(3)
    const saved = JSON.stringify(sceneToJson(PackedScene.pack(root, { inherit: false }), game.tree))
    const copy = (await sceneFromJson(JSON.parse(saved), game.tree)).instantiate()
    expect(copy.children.map((child) => child.name)).toEqual(root.children.map((child) => child.name))
    copy.free()
    root.free()
  }
})
