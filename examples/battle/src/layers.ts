import { defineLayers, type LayerNames } from 'ironbark'

/** The draw order, back to front. A change of map empties all but the persistent layers. */
export const layers = defineLayers({
  ground: {},
  skillsBehind: {},
  shadows: { layers: { treeShadows: {}, fighterShadows: {} } },
  actors: { ySort: true },
  skillsInFront: {},
  bars: {},
  names: {},
  damage: {},
  markers: {},
  screen: { space: 'screen', persistent: true, layers: { hud: {}, menu: {} } },
})

declare module 'ironbark' {
  interface LayerRegistry extends LayerNames<typeof layers> {}
}

/** Bits of `visibilityLayers`: which camera sees a node. Nodes are on the field unless they say otherwise. */
export const ON_FIELD = 1
export const ON_MINIMAP = 2
