// Runs the code of docs/extending.md.
import { resolve } from 'node:path'
import { Camera2D, Color, ColorRect, createGame, Node2D, sceneClasses, v } from 'ironbark'
import { Control, ui } from 'ironbark/ui'
import { expect, onTestFinished, test } from 'vitest'
import { propertiesOf } from '../../src/core/properties/table.ts'
import { project, scene } from '../formats/godot/support.ts'
import { throughJson } from '../formats/packed/support.ts'
import { Screen } from '../graphics/draw-lists/screen.ts'
import { writeManualCode } from './manual.ts'

const folder = writeManualCode()
const load = (name: string) => import(/* @vite-ignore */ resolve(folder, `${name}.ts`))

async function start(...modules) {
  const game = await createGame({ modules })
  onTestFinished(() => game.destroy())
  const screen = new Screen(game.tree)
  const corners = () => screen.draw().map(({ corners: [{ x, y }] }) => [Math.round(x), Math.round(y)])
  return { game, screen, corners }
}

test('the first two steps draw a dot and a trail', async () => {
  const [{ Dot }, { PlainTrail }] = [await load('dot'), await load('plain-trail')]
  const { game, corners } = await start()
  const dot = game.scene.add(new Dot())
  dot.position = v(50, 60)
  game.step()
  expect(corners()).toEqual([[46, 56]])
  dot.add(new PlainTrail())
  game.step(30)
  expect(corners()).toHaveLength(21)
})

test('a trail follows its parent, fades, pauses, and starts anew in a tree, under a script that calls no super', async () => {
  const { Trail } = await load('trail')
  const calls: string[] = []
  class Scripted extends Trail {
    enterTree = () => void calls.push('enter')
    exitTree = () => void calls.push('exit')
    process() {}
    notification() {}
  }
  const { game, screen, corners } = await start()
  const mover = game.scene.add(new Node2D({ y: 50 }))
  const trail = mover.add(Object.assign(new Scripted(), { length: 4 }) as never)
  for (mover.x = 10; mover.x <= 60; mover.x += 10) game.step()
  const places = [56, 46, 36, 26].map((x) => [x, 46])
  expect(corners()).toEqual(places)
  expect(screen.draw().map(({ color }) => Math.round(color[3] * 4))).toEqual([4, 3, 2, 1])

  game.tree.paused = true
  game.step(3)
  expect(corners()).toEqual(places)
  game.tree.paused = false
  mover.remove(trail)
  mover.add(trail)
  game.step()
  expect(corners()).toEqual([[66, 46]])
  expect(calls).toEqual(['enter', 'exit', 'enter'])
})

test('a trail and a ring pack, and show the inspector their own properties alone', async () => {
  const [{ Trail }, { Ring }] = [await load('trail'), await load('ring')]
  const { game, corners } = await start(sceneClasses({ Trail, Ring }))
  const ring = game.scene.add(Object.assign(new Ring(), { hole: 0.25, position: v(100, 100) }))
  ring.add(new Trail({ length: 3, color: 0xff0000 })).owner = ring
  game.step(5)
  const copy = await throughJson(ring, game.tree)
  ring.free()
  game.scene.add(copy)
  game.step(5)
  const [trail] = copy.children
  expect([copy.hole, trail.length, trail.color]).toEqual([0.25, 3, new Color(1, 0, 0)])
  expect(corners()).toHaveLength(4)
  const inherited = propertiesOf(new Node2D()).length
  expect(
    propertiesOf(trail)
      .map(({ key }) => key)
      .slice(inherited),
  ).toEqual(['length', 'width', 'color', 'texture'])
})

test('fences follow the camera, and sort among their children', async () => {
  const { Fences } = await load('fences')
  const { game, screen } = await start()
  const fences = game.scene.add(Object.assign(new Fences(), { ySort: true }))
  const actor = fences.add(new ColorRect({ y: 1_000_050, width: 9, height: 9 }))
  game.scene.add(new Camera2D({ y: 1_000_000 }))
  game.step(2)
  const quads = screen.draw()
  const heights = quads.map(({ corners }) => corners[3].y)
  expect(quads.filter(({ color }) => color[2] === 1)).toHaveLength(1)
  expect(heights.length).toBeGreaterThan(4)
  expect(heights).toEqual([...heights].sort((a, b) => a - b))
  expect(fences.children).toEqual([actor])

  game.scene.remove(fences)
  game.scene.add(fences)
  game.step()
  expect(screen.draw()).toEqual(quads)
})

test('a fan lays out its visible children, and again when its step changes', async () => {
  const { FanContainer } = await load('fan-container')
  const { game, screen } = await start(ui())
  const fan = game.scene.add(new FanContainer({ step: 15 }))
  const cards = [0, 1, 2].map(() => fan.add(new Control({ minSize: v(40, 60) })))
  expect([cards.map(({ x }) => x), fan.size]).toEqual([[0, 15, 30], v(70, 60)])
  cards[0].visible = false
  fan.step = 5
  expect([cards[2].x, fan.size]).toEqual([5, v(45, 60)])
  game.step()
  expect(screen.draw().length).toBeGreaterThan(0)
})

test('the Godot reader reads a trail, and lists what it leaves out', async () => {
  const [{ Trail }, { trailType }] = [await load('trail'), await load('trail-type')]
  const text = scene(`[ext_resource type="Texture2D" path="res://image.svg" id="1"]
[node name="Tail" type="Trail2D"]
z_index = 3
point_count = 7
default_color = Color(0, 1, 0, 1)
texture = ExtResource("1")
preview_in_editor = true
wobble = 2`)
  const packed = await (await project({ 'main.tscn': text }, {}, [trailType])).load()
  const trail = packed.instantiate()
  expect(trail).toBeInstanceOf(Trail)
  expect(trail).toMatchObject({ zIndex: 3, length: 7, width: 10, color: new Color(0, 1, 0), texture: { width: 64 } })
  expect(packed.leftOut).toMatchObject([{ line: 9, message: '"wobble" of Trail2D is not supported.' }])
})
