// The same passes on a tree of ordinary objects, with nothing that these five do not need.
import { VIEW } from '../../stages/view.ts'
import type { Trial } from '../../workload.ts'
import { addBranches, COUNT, random, randomAngle, randomPriority } from './scene.ts'

const CLEAN = 0
const MOVED = 1
const TURNED = 2

class Item {
  parent: Item | null = null
  children: Item[] = []
  x = 0
  y = 0
  rotation = 0
  scaleX = 1
  scaleY = 1
  // The world transform.
  a = 1
  b = 0
  c = 0
  d = 1
  tx = 0
  ty = 0
  change = CLEAN
  priority = 0
  isQueued = false

  place(): void {
    this.x = random() * VIEW.width
    this.y = random() * VIEW.height
    this.change |= MOVED
  }

  propagate(): void {
    const { a, b, c, d, tx, ty, children } = this
    for (let i = 0; i < children.length; i++) {
      const child = children[i]
      child.change |= this.change
      if (child.change & TURNED) {
        const cos = Math.cos(child.rotation)
        const sin = Math.sin(child.rotation)
        child.a = (a * cos + c * sin) * child.scaleX
        child.b = (b * cos + d * sin) * child.scaleX
        child.c = (c * cos - a * sin) * child.scaleY
        child.d = (d * cos - b * sin) * child.scaleY
      }
      if (child.change !== CLEAN) {
        child.tx = a * child.x + c * child.y + tx
        child.ty = b * child.x + d * child.y + ty
      }
      child.propagate()
    }
    this.change = CLEAN
  }

  /** Returns the list, to which it has added the descendants in tree order. */
  gather(list: Item[]): Item[] {
    for (const child of this.children) {
      list.push(child)
      child.gather(list)
    }
    return list
  }

  release(freed: Item[]): void {
    for (const child of this.children) child.release(freed)
    this.parent = null
    freed.push(this)
  }
}

function addItem(parent: Item): Item {
  const item = new Item()
  item.place()
  item.parent = parent
  parent.children.push(item)
  return item
}

const root = new Item()
const top = addItem(root)
const origins = (items: Item[]): number[] => items.flatMap(({ tx, ty }) => [tx, ty])

export function move(): Trial {
  const branches = addBranches(top, addItem)
  return {
    prepare: () => branches.forEach(([first]) => first.place()),
    run: () => root.propagate(),
    state: () => origins(branches.flat()),
  }
}

export function turn(): Trial {
  const items = addBranches(top, addItem).flat()
  return {
    prepare() {
      for (const item of items) {
        item.rotation = randomAngle()
        item.change |= TURNED
      }
    },
    run: () => root.propagate(),
    state: () => origins(items),
  }
}

export function sort(): Trial {
  const items = addBranches(top, addItem).flat()
  let order: Item[] = []
  return {
    prepare: () => items.forEach((item) => (item.priority = randomPriority())),
    run: () => void (order = top.gather([]).sort((a, b) => a.priority - b.priority)),
    state: () => order.map(({ x }) => x),
  }
}

/** As in the kernel, heights within 1/1024 of a pixel keep tree order. */
const byY = (a: Item, b: Item): number => Math.round(a.y * 1024) - Math.round(b.y * 1024)

export function draw(): Trial {
  const items = Array.from({ length: COUNT }, () => addItem(top))
  const [x, y] = [VIEW.width / 2, VIEW.height / 2]
  const isNear = ({ tx, ty }: Item): boolean => Math.abs(tx - x) <= x * 1.4 + 1 && Math.abs(ty - y) <= y * 1.4 + 1
  // An origin, axes and a face, as the kernel's instances have.
  const words = 14
  const instances = new Float32Array(COUNT * words)
  const face = new Float32Array(8)
  let drawn: Item[] = []
  return {
    prepare() {
      for (const item of items) item.place()
      root.propagate()
    },
    run() {
      drawn = top.children.filter(isNear).sort(byY)
      for (let i = 0, at = 0; i < drawn.length; i++) {
        const item = drawn[i]
        instances[at++] = item.tx - x
        instances[at++] = item.ty - y
        instances[at++] = item.a
        instances[at++] = item.b
        instances[at++] = item.c
        instances[at++] = item.d
        for (let word = 0; word < face.length; word++) instances[at++] = face[word]
      }
    },
    state: () => drawn.flatMap((_, i) => [instances[i * words], instances[i * words + 1]]),
  }
}

export function flush(): Trial {
  let queue: Item[] = []
  let freed: Item[] = []
  return {
    prepare() {
      queue = addBranches(top, addItem).map(([first]) => first)
      for (const item of queue) item.isQueued = true
    },
    run() {
      freed = []
      const parents = new Set<Item>()
      for (const item of queue) {
        parents.add(item.parent!)
        item.release(freed)
      }
      for (const parent of parents) parent.children = parent.children.filter(({ isQueued }) => !isQueued)
    },
    state: () => [freed.length, top.children.length],
  }
}
