import { Node2D, Signal, Sprite2D, type Texture } from 'ironbark'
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

export const OPERATIONS = {
  add: ({ away, units, texture }) => units.forEach(({ x, y }) => away.add(new Unit({ texture, x, y }))),
  remove: ({ home, units }) => units.forEach((unit) => home.add(home.remove(unit))),
  raise: ({ home, units }) => units.forEach((unit) => home.moveChild(unit, -1)),
  reparent: ({ away, units }) => units.forEach((unit) => unit.reparent(away)),
  children: ({ home, units }) => units.forEach((_, index) => (home.getChild(index) as Unit).touches++),
  path: ({ away, units }) => units.forEach(({ name }) => away.getNode(`../home/${name}`, Unit).touches++),
  group({ home, units }) {
    for (const unit of units) unit.addToGroup('units')
    home.tree.callGroup('units', (unit) => (unit as Unit).touches++)
    for (const unit of units) unit.removeFromGroup('units')
  },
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
