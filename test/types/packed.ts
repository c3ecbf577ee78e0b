import { connectMethod, Node2D, packedScene, saveProperties, type SceneTree, Timer } from 'ironbark'

class Turret extends Node2D {
  range = 200
  fire(): void {}
}

declare const tree: SceneTree
const [timer, turret] = [new Timer(), new Turret()]

saveProperties(Turret, ['range'])
// @ts-expect-error -- no such property
saveProperties(Turret, ['rnage'])
// @ts-expect-error -- a method
saveProperties(Turret, ['fire'])

connectMethod(timer, 'timeout', turret, 'fire')
// @ts-expect-error -- not a signal
connectMethod(timer, 'waitTime', turret, 'fire')
// @ts-expect-error -- not a method
connectMethod(timer, 'timeout', turret, 'range')

void tree.changeScene(packedScene('level.json'))
