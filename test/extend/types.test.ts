import { createGame, Node2D, Parallax2D, sceneClasses, sceneFromJson, Sprite2D, v } from 'ironbark'
import { ARRANGE, godotNodeType, type Layout, type LayoutItem, MEASURE, type Pair, queueLayout } from 'ironbark/extend'
import { godot, RepeatingParallax2D } from 'ironbark/godot'
import { Container, Control, HBoxContainer, ui } from 'ironbark/ui'
import { expect, onTestFinished, test } from 'vitest'
import { project, scene } from '../formats/godot/support.ts'
import { jsonOf } from '../formats/packed/support.ts'

class Custom extends Container {
  measure = (): Pair => [10, 10]
  arrange = (_items: readonly LayoutItem[]) => {}
  override [MEASURE]() {
    return this.measure()
  }
  override [ARRANGE]({ items }: Layout) {
    this.arrange(items)
  }
}

test('a container that fails leaves the others laid out, and recovers', async () => {
  const game = await createGame({ modules: [ui()] })
  onTestFinished(() => game.destroy())
  const row = game.scene.add(new HBoxContainer({ theme: { separationX: 0 } }))
  const [custom, inner] = [row.add(new Custom()), row.add(new HBoxContainer())]
  const [child, other] = [custom.add(new Control()), inner.add(new Control({ minSize: v(5, 5) }))]

  custom.measure = () => [NaN, 0]
  expect(() => game.step()).toThrow(/finite numbers from MEASURE/)
  expect(row.size).toEqual(v(5, 5))

  custom.measure = () => [30, 40]
  custom.arrange = ([item]) => item.fit([0, NaN], [1, 1])
  queueLayout(custom)
  expect(() => game.step()).toThrow(/finite numbers for its cell/)
  expect([inner.x, other.size.y, child.y]).toEqual([30, 40, 0])

  let kept!: LayoutItem
  custom.arrange = ([item]) => (kept = item).fit([2, 3], [1, 1])
  queueLayout(custom)
  expect(child.position).toEqual(v(2, 3))
  expect(() => kept.fit([0, 0], [1, 1])).toThrow(/only by its container's ARRANGE/)
  custom.free()
  expect(() => queueLayout(custom)).toThrow(/freed/)
})

class Wide extends Sprite2D {
  reach = 0
}

test('a node type may replace a built-in one, and be the base of another', async () => {
  const properties = { reach: (values) => values.get('reach', 'number') }
  const modules = [
    godotNodeType('Laser', { class: Wide, base: 'Sprite2D' }),
    godotNodeType('Sprite2D', { class: Wide, base: 'Sprite2D', properties }),
  ]
  const files = {
    'main.tscn': scene('[node name="A" type="Laser"]\nflip_h = true\nreach = 4'),
    'bad.tscn': scene('[node name="A" type="Laser"]\nreach = "far"'),
  }
  const { open } = await project(files, {}, modules)
  expect(await open()).toMatchObject({ flipH: true, reach: 4 })
  await expect(open('bad.tscn')).rejects.toThrow(/line 3: "reach" must be a number/)
})

test('a wrong node type stops the game from starting, and says why', async () => {
  const startWith = (type) => createGame({ modules: [godot(), godotNodeType('Laser', type)] })
  await expect(startWith({ class: Wide, base: 'Sprit2D' })).rejects.toThrow(/Did you mean "Sprite2D"/)
  await expect(startWith({ class: Node2D, base: 'Sprite2D' })).rejects.toThrow(/one that extends Sprite2D/)
  await expect(startWith({ class: Wide, base: 'Laser' })).rejects.toThrow(/is no type that is read/)
  expect(() => startWith({ class: Wide, base: 'Node', rules: {} })).toThrow(/no option "rules"/)
})

test('a stored scene that names RepeatingParallax2D opens as a Parallax2D', async () => {
  const { game } = await project({}, {}, [sceneClasses({ RepeatingParallax2D })])
  const json = jsonOf(new RepeatingParallax2D({ repeatSize: v(64, 0) }), game.tree)
  expect(JSON.stringify(json)).toContain('"RepeatingParallax2D"')
  const node = (await sceneFromJson(json, game.tree)).instantiate()
  expect(node).toBeInstanceOf(Parallax2D)
  expect(node).toMatchObject({ repeatSize: v(64, 0) })
})
