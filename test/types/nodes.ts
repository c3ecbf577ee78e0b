import { applyOptions, Node, Node2D, type Options, Signal, Sprite2D, v } from 'ironbark'

class Enemy extends Node2D {
  speed = 1
  readonly died = new Signal<[score: number]>()

  constructor(options?: Options<Enemy>) {
    super()
    applyOptions<Enemy>(this, options)
  }
}

const parent = new Node({ name: 'Level', processMode: 'always' })
const enemy: Enemy = parent.add(new Enemy({ speed: 2, position: { x: 1, y: 2 }, modulate: '#f00' }))
enemy.position = v(1, 2)
enemy.x += parent.getNode('Enemy', Enemy).speed
enemy.died.connect((score) => score.toFixed(), parent)

// @ts-expect-error A position is a copy, so writing to it would do nothing.
enemy.position.x += 1
// @ts-expect-error So is a scale.
enemy.scale.y = 2
// @ts-expect-error The children are a snapshot.
parent.children.push(enemy)
// @ts-expect-error `add` returns the class that it was given.
parent.add(new Node()).x = 1
// @ts-expect-error It takes a node, not a class.
parent.add(Enemy)
// @ts-expect-error Without a class, a path gives a plain node.
parent.getNode('Enemy').speed = 1
// @ts-expect-error A signal's arguments are typed.
enemy.died.emit('ten')

export const refusedOptions = [
  // @ts-expect-error No such property.
  new Node({ x: 1 }),
  // @ts-expect-error A read-only property.
  new Node2D({ parent }),
  // @ts-expect-error A read-only field.
  new Enemy({ died: new Signal() }),
  // @ts-expect-error A method.
  new Node2D({ queueFree() {} }),
  // @ts-expect-error No such mode.
  new Node({ processMode: 'never' }),
  // @ts-expect-error A path is not a texture.
  new Sprite2D({ texture: 'hero.png' }),
]
