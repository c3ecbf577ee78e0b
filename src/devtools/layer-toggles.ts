import { CanvasLayer } from '../canvas/canvas-layer.ts'
import { layersOf } from '../canvas/draw-layer.ts'
import { views } from '../kernel/index.ts'
import type { Layer } from '../layers/layer.ts'
import { layerFinders } from '../scene/layer-names.ts'
import type { SceneTree } from '../scene/scene-tree.ts'
import { records } from '../scene/slot-table.ts'
import { CORE } from '../scene/symbols.ts'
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
