import { didYouMean, show } from '../../core/checks.ts'
import { EngineError } from '../../core/errors.ts'
import type { LayerName } from '../../core/scene/nodes/layer-names.ts'
import type { Layer } from './layer.ts'

declare module '../../core/scene/tree/services.ts' {
  interface TreeServices {
    layers: Layers
  }
}

/** A table is short and its names are the game's own, so even a far one is a help. */
export function nearestLayer(name: string, names: Iterable<string>): string {
  return didYouMean(String(name), names, 1)
}

/** The game's named layers, as `tree.layers`. */
export class Layers {
  /** Every layer, back to front. */
  readonly all: readonly Layer[]
  readonly #byName: ReadonlyMap<string, Layer>

  /** Made from the game's `layers` option. */
  constructor(byName: ReadonlyMap<string, Layer>) {
    this.#byName = byName
    this.all = Object.freeze([...byName.values()])
  }

  /** The layer of this name, however deep in the table, in constant time. Throws if there is none. */
  get(name: LayerName): Layer {
    const layer = this.#byName.get(name)
    if (layer) return layer
    throw new EngineError(
      'UNKNOWN_LAYER',
      `The game has no layer ${show(name)}.${nearestLayer(name, this.#byName.keys())}`,
    )
  }

  /** Whether the table has this name: for one that comes from a file. */
  has(name: string): name is LayerName {
    return this.#byName.has(name)
  }
}
