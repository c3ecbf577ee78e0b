import { views } from '../../core/kernel/index.ts'
import { layerFinders } from '../../core/scene/nodes/layer-names.ts'
import { CORE } from '../../core/scene/nodes/symbols.ts'
import type { SceneTree } from '../../core/scene/tree/scene-tree.ts'
import { records } from '../../core/scene/tree/slot-table.ts'
import { layersOf } from '../../graphics/draw-lists/draw-layer.ts'
import { CanvasLayer } from '../../graphics/layers/canvas-layer.ts'
import type { Layer } from '../../graphics/layers/layer.ts'
import { element, setText } from './dom.ts'

/** A checkbox for each named layer, back to front, and then for each `CanvasLayer`. */
export class LayerToggles {
  readonly element: HTMLElement = element('section', { className: 'layers', ariaLabel: 'Layers' })
  readonly #tree: SceneTree
  #layers: readonly (Layer | CanvasLayer)[] = []

  constructor(tree: SceneTree) {
    this.#tree = tree
  }

  refresh(): void {
    const tree = this.#tree
    const named = layerFinders.has(tree[CORE]) ? tree.layers.all : []
    const layers = [...named, ...canvasLayersOf(tree)]
    if (layers.length !== this.#layers.length || layers.some((layer, index) => layer !== this.#layers[index])) {
      this.#layers = layers
      this.element.replaceChildren(...layers.map(toggleFor))
    }
    layers.forEach((layer, index) => {
      const [box, name] = this.element.children[index].children
      ;(box as HTMLInputElement).checked = layer.visible
      setText(name, layer.name)
    })
  }
}

function toggleFor(layer: Layer | CanvasLayer): HTMLElement {
  const box = element('input', { type: 'checkbox', onchange: () => (layer.visible = box.checked) })
  return element('label', {}, box, element('span'))
}

/** A layer's node has the layer's id in its row, and so may the nodes that name it as their `drawLayer`. */
function canvasLayersOf(tree: SceneTree): CanvasLayer[] {
  const { ownLayer } = views
  return layersOf(tree.root).flatMap(({ id }) => {
    for (let slot = ownLayer.indexOf(id); slot >= 0; slot = ownLayer.indexOf(id, slot + 1)) {
      const node = records[slot]?.node
      if (node instanceof CanvasLayer) return [node]
    }
    return []
  })
}
