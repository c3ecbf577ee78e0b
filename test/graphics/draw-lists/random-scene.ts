import type * as Engine from 'ironbark'

export const TEXTURE_COUNT = 40

/** A scene that changes at random, the same way for the same seed. `engine` may come from any realm. */
export function randomScene(engine: typeof Engine, scene: Engine.Scene, seed: number) {
  const { Camera2D, CanvasLayer, Node, Node2D, Random, Sprite2D, Texture, v } = engine
  const random = new Random(seed)
  const textures = Array.from({ length: TEXTURE_COUNT }, (_, i) => Texture.fromImage({ width: 8 + i, height: 16 }))
  const camera = scene.add(new Camera2D())
  const world = scene.add(new Node2D())
  const colors = [0xffffff, 0xffffff, 0xff8040, '#40ff8080']
  let nodes = []
  // Whole numbers make exact ties in y common.
  const place = () => v(random.int(-8, 8) * 50, random.int(-8, 8) * 30)
  const changes = {
    position: place,
    rotation: () => random.pick([0, 0, random.range(-4, 4)]),
    scale: () => random.pick([v(1, 1), v(1, -1), v(2, 0.5)]),
    zIndex: () => random.pick([0, 0, 0, 1, -1, 4096]),
    zAsRelative: () => random.chance(0.7),
    ySort: () => seed % 3 > 0 && random.chance(0.6),
    showBehindParent: () => random.chance(0.5),
    topLevel: () => random.chance(0.3),
    visible: () => random.chance(0.85),
    alpha: () => random.pick([1, 1, 1, 0.8, 0]),
    modulate: () => random.pick(colors.slice(0, 3)),
    selfModulate: () => random.pick(colors),
    visibilityLayers: () => random.pick([0, 0, 1, 2]),
    texture: () => (random.chance(0.9) ? random.pick(textures) : null),
    blendMode: () => random.pick(['normal', 'add', 'multiply', 'screen']),
    flipH: () => random.chance(0.5),
    layer: () => random.int(-1, 2),
    followViewport: () => random.chance(0.5),
  }
  const change = (node, key = random.pick(Object.keys(changes))) => key in node && (node[key] = changes[key]())
  const anyParent = () => (nodes.length === 0 || random.chance(0.25) ? world : random.pick(nodes))

  function spawn() {
    const Type = random.chance(0.75) ? Sprite2D : random.pick([Node2D, Node2D, Node2D, Node, Node, CanvasLayer])
    const node = new Type()
    for (const key of ['position', 'texture', undefined, undefined, undefined]) change(node, key)
    nodes.push(anyParent().add(node))
  }
  function restructure(node) {
    const parent = anyParent()
    random.pick<() => unknown>([
      spawn,
      () => node !== parent && !node.isAncestorOf(parent) && node.reparent(parent, { keepGlobalTransform: false }),
      () => node.parent?.moveChild(node, random.int(0, node.parent.childCount)),
      () => node.childCount < 3 && node.parent?.remove(node),
      () => node.childCount < 3 && node.queueFree(),
    ])()
  }

  for (let i = 0; i < (seed % 4 === 0 ? 900 : 100); i++) spawn()
  /** Makes one frame's edits. Many frames only move things, which the kernel patches in place. */
  return () => {
    nodes = nodes.filter((node) => !node.isFreed)
    const kind = random.int(0, 3)
    for (let count = random.int(0, 8); count > 0; count--) {
      const node = random.pick(nodes)
      if (kind === 0) restructure(node)
      else if (kind === 1) change(node)
      else if (node instanceof Node2D) node.y += random.int(-3, 3)
    }
    camera.position = random.chance(0.1) ? place() : camera.position.add(v(9, -4))
    if (random.chance(0.1)) camera.zoom = random.pick([0.3, 1, 1, 3])
    if (random.chance(0.1)) camera.rotation = random.pick([0, 0.7])
    if (random.chance(0.05)) camera.visibilityMask = random.pick([1, 3, 3])
  }
}
