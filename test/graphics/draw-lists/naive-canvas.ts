// Godot's draw order and colour, worked out from the public properties with nothing cached.
import { CanvasLayer, type Node, Node2D, type SceneTree, Sprite2D, Transform2D, v } from 'ironbark'
import { BLEND_MODES } from '../../../src/graphics/draw-lists/quads.ts'

const branchOf = (node: Node): Node[] => [node, ...node.children.flatMap(branchOf)]
const isRoot = (item: Node2D) => item.topLevel || !(item.parent instanceof Node2D)
const itemsUnder = (item: Node2D) =>
  item.children.filter((child) => child instanceof Node2D && !child.topLevel) as Node2D[]
const above = (item: Node2D) => (isRoot(item) ? null : (item.parent as Node2D))
const layerOf = (node: Node) => (node instanceof CanvasLayer || !node.parent ? node : layerOf(node.parent))
const maskOf = (node: Node | null) =>
  node ? (node instanceof Node2D && node.visibilityLayers) || maskOf(node.parent) : 1
const times = (color: number[], { r, g, b, a }) => [r, g, b, a].map((channel, i) => channel * color[i])

function zOf(item: Node2D | null): number {
  if (!item) return 0
  return Math.max(-4096, Math.min(4096, item.zIndex + (item.zAsRelative ? zOf(above(item)) : 0)))
}

function tintOf(item: Node2D | null): number[] {
  return item ? times(times(tintOf(above(item)), item.modulate), { r: 1, g: 1, b: 1, a: item.alpha }) : [1, 1, 1, 1]
}

function walk(item: Node2D): Node2D[] {
  if (item.ySort) {
    const members = gather(item, Transform2D.IDENTITY).sort((a, b) => a.y - b.y)
    return members.flatMap((member) => (member.item.ySort ? [member.item] : walk(member.item)))
  }
  const side = (behind: boolean) => itemsUnder(item).filter((child) => child.showBehindParent === behind)
  return [...side(true).flatMap(walk), item, ...side(false).flatMap(walk)]
}

function gather(item: Node2D, space: Transform2D): { item: Node2D; y: number }[] {
  const below = item.ySort ? itemsUnder(item).flatMap((child) => gather(child, space.mul(child.transform))) : []
  return [{ item, y: Math.round(space.ty * 1024) }, ...below]
}

function quadOf(sprite: Sprite2D, toScreen: Transform2D) {
  const { width, height } = sprite.texture
  const [x, y] = [sprite.flipH ? -width / 2 : width / 2, height / 2]
  return {
    corners: [v(-x, -y), v(x, -y), v(-x, y), v(x, y)].map((corner) => toScreen.apply(sprite.toGlobal(corner))),
    color: times(tintOf(sprite), sprite.selfModulate),
    textureWidth: width,
    blend: BLEND_MODES.indexOf(sprite.blendMode),
  }
}

function screenTransformOf({ offset, rotation, scale, followViewport, tree }: CanvasLayer) {
  const own = Transform2D.compose(offset, rotation, scale)
  return followViewport ? tree.root.canvasTransform.mul(own) : own
}

/** Every quad, on the screen or off it, back to front. */
export function naiveQuads({ root }: SceneTree) {
  const nodes = branchOf(root)
  const roots = nodes.filter((node) => node instanceof Node2D && isRoot(node)) as Node2D[]
  const layers = nodes.filter((node) => node === root || (node instanceof CanvasLayer && node.visible)) as CanvasLayer[]
  const isDrawn = (item: Node2D): item is Sprite2D =>
    item instanceof Sprite2D &&
    item.texture !== null &&
    item.isVisibleInTree &&
    tintOf(item)[3] >= 0.007 &&
    (maskOf(item) & root.camera.visibilityMask) !== 0
  return layers
    .sort((a, b) => (a.layer ?? 0) - (b.layer ?? 0))
    .flatMap((layer) => {
      const toScreen = layer instanceof CanvasLayer ? screenTransformOf(layer) : root.canvasTransform
      const items = roots.filter((item) => layerOf(item) === layer).flatMap(walk)
      return items
        .filter(isDrawn)
        .sort((a, b) => zOf(a) - zOf(b))
        .map((sprite) => quadOf(sprite, toScreen))
    })
}
