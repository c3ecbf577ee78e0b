import { Node2D, Scene, Signal, Sprite2D, type Texture } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import { scatter, seededRandom } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'

class Unit extends Sprite2D {
  touches = 0

  override process(): void {
    this.touches++
  }
}

interface Field {
  home: Node2D
  away: Node2D
  units: Unit[]
  texture: Texture
}

const random = seededRandom()
const tenValues = (): number => Math.floor(random() * 10)

/** For operations whose cost may follow the number of siblings, which would take minutes on all of them. */
function oneIn(stride: number, units: Unit[], act: (unit: Unit) => void): void {
  for (let i = 0; i < units.length; i += stride) act(units[i])
}

function whileGrouped(units: Unit[], act: () => void): void {
  for (const unit of units) unit.addToGroup('units')
  act()
  for (const unit of units) unit.removeFromGroup('units')
}

export const OPERATIONS = {
  add: ({ away, units, texture }) => units.forEach(({ x, y }) => away.add(new Unit({ texture, x, y }))),
  remove: ({ home, units }) => units.forEach((unit) => home.add(home.remove(unit))),
  raise: ({ home, units }) => units.forEach((unit) => home.moveChild(unit, -1)),
  middle: ({ home, units }) => oneIn(50, units, (unit) => home.moveChild(unit, units.length >> 1)),
  reparent: ({ away, units }) => units.forEach((unit) => unit.reparent(away)),
  child: ({ home, units }) => units.forEach((_, index) => (home.getChild(index) as Unit).touches++),
  children({ home, units }) {
    for (const edited of units.slice(0, 10)) {
      home.add(home.remove(edited))
      for (const child of home.children) (child as Unit).touches++
    }
  },
  index: ({ units }) => oneIn(50, units, (unit) => (unit.touches += unit.getIndex())),
  path: ({ away, units }) => units.forEach(({ name }) => away.getNode(`../home/${name}`, Unit).touches++),
  group: ({ home: { tree }, units }) =>
    whileGrouped(units, () => tree.callGroup('units', (unit) => (unit as Unit).touches++)),
  query: ({ home: { tree }, units }) =>
    whileGrouped(units, () => {
      for (const unit of units) {
        unit.touches += tree.getNodesInGroup('units').length - tree.getNodeCountInGroup('units')
        if (tree.getFirstNodeInGroup('units') === unit) unit.touches++
      }
    }),
  first: ({ home: { tree }, units }) =>
    whileGrouped(units, () => oneIn(500, units, () => tree.getFirstNodeInGroup('units')!.removeFromGroup('units'))),
  signal({ units }) {
    const signal = new Signal()
    const connections = units.map((unit) => signal.connect(() => unit.touches++, unit))
    signal.emit()
    for (const connection of connections) connection.disconnect()
  },
  priority: ({ units }) => units.forEach((unit) => (unit.processPriority = tenValues())),
  z: ({ units }) => units.forEach((unit) => (unit.zIndex = tenValues())),
  pause({ home }) {
    home.tree.paused = true
    home.tree.paused = false
  },
  global({ units }) {
    for (const unit of units) {
      unit.x += 0.01
      unit.touches += Number(unit.globalPosition.x > 640)
    }
  },
} satisfies Record<string, (field: Field) => void>

export async function operation(setting: Setting, name: keyof typeof OPERATIONS, count: number): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const home = scene.add(new Node2D({ name: 'home' }))
  const away = scene.add(new Node2D())
  const units = scatter(count).map(({ x, y }, index) => home.add(new Unit({ name: `unit${index}`, texture, x, y })))
  return {
    prepare() {
      for (const unit of units) unit.reparent(home)
      for (const child of away.children) child.free()
      step()
    },
    run() {
      OPERATIONS[name]({ home, away, units, texture })
      step()
    },
    state: () => [home.childCount, away.childCount, ...units.map(({ touches }) => touches)],
  }
}

export async function sceneChange(setting: Setting, count: number): Promise<Trial> {
  const { game, texture, step } = await ironbarkStage(setting)
  const spawns = scatter(count)

  class Level extends Scene {
    override ready(): void {
      for (const { x, y } of spawns) this.add(new Unit({ texture, x, y }))
    }
  }

  return {
    run() {
      const left = game.scene
      void game.tree.changeScene(Level)
      step()
      if (!left.isFreed) throw new Error('The scene has not changed.')
    },
    state: () => [game.scene.childCount],
  }
}
