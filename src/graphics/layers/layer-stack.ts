import { markDirty, RESTYLED, views } from '../../core/kernel/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { nodeError } from '../../core/scene/nodes/record.ts'
import { ON_NOTIFICATION, RECORD, SLOT } from '../../core/scene/nodes/symbols.ts'
import type { Viewport } from '../../core/scene/view/viewport.ts'
import { DrawLayer, layersOf } from '../draw-lists/draw-layer.ts'
import { FixedNode } from './fixed-node.ts'
import { Layer, STYLE } from './layer.ts'
import { type LayerEntry, WORLD } from './read-table.ts'

/** A node may add another as it leaves, such as a puff of smoke. A longer chain than this does not end. */
const MOST_SWEEPS = 100

/** The node under the root that holds the layers, and owns their kernel layers. */
export class LayerStack extends FixedNode {
  static {
    declareBuiltIn(this)
  }

  /** Back to front. */
  readonly layers = new Map<string, Layer>()
  /** The kernel's number for each. */
  readonly ids = new Map<string, number>()
  readonly #drawLayers: DrawLayer[] = []

  constructor(root: Viewport, entries: readonly LayerEntry[]) {
    super({ name: 'Layers' })
    const placed = this.#build(entries, null)
    const worldIndex = placed.findIndex(({ name }) => name === WORLD)
    const world = layersOf(root).find(({ id }) => id === views.ownLayer[root[SLOT]])!
    placed.forEach(({ name, ySort }, index) => {
      const layer = this.layers.get(name)!
      // Between -1 and 1, with the world at 0, which leaves the other whole numbers to each `CanvasLayer`.
      const style = layer[STYLE]((index - worldIndex) / placed.length)
      if (name === WORLD) {
        world.style = style
        views.ownLayer[layer[SLOT]] = world.id
        markDirty(layer[SLOT], RESTYLED)
      } else {
        this.#drawLayers.push(new DrawLayer(layer, root, style, ySort))
      }
      this.ids.set(name, views.ownLayer[layer[SLOT]])
    })
  }

  /** Frees the nodes of every layer that is not persistent. */
  emptyForNextScene(): void {
    const layers = [...this.layers.values()].filter((layer) => !layer.persistent)
    for (let sweep = 0; ; sweep++) {
      const nodes = layers.flatMap((layer) => layer.nodes)
      if (nodes.length === 0) return
      if (sweep === MOST_SWEEPS) {
        const remedy = 'Look for an exitTree that adds a node like its own.'
        throw nodeError(nodes[0].parent![RECORD], 'NODE_BUSY', `keeps filling up as it is emptied. ${remedy}`)
      }
      freeLastFirst(nodes)
    }
  }

  // When the game ends, the layers outlast every other node, whose exit callbacks may still use them.
  override [ON_NOTIFICATION](what: number): void {
    if (what !== NOTIFICATION.PREDELETE) return
    if (this.isInsideTree) {
      const { currentScene, root } = this.tree
      const contents = [...this.layers.values()].flatMap((layer) => layer.nodes)
      const siblings = root.children.filter((node) => node !== this)
      freeLastFirst([...siblings, ...contents, ...(currentScene ? [currentScene] : [])])
    }
    for (const drawLayer of this.#drawLayers) drawLayer.destroy()
  }

  /** Makes the nodes, and returns their entries back to front. */
  #build(entries: readonly LayerEntry[], outer: Layer | null): LayerEntry[] {
    return entries.flatMap((entry) => {
      const layer = (outer ?? this).add(new Layer(entry.name, entry, outer))
      const inner = this.#build(entry.inner, layer)
      this.layers.set(entry.name, layer)
      return [...inner, entry]
    })
  }
}

function freeLastFirst(nodes: Node[]): void {
  for (const node of nodes.reverse()) if (!node.isFreed) node.free()
}
