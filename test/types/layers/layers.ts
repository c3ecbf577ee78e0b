import { createGame, defineLayers, type Layer, type LayerNames, Node2D, type SceneTree, Sprite2D } from 'ironbark'

const layers = defineLayers({
  map: { parallax: { x: 0.5, y: 1 } },
  shadows: { layers: { npc: {}, enemies: { layers: { boss: {} } } } },
  actors: { ySort: true },
  hud: { space: 'screen', persistent: true },
})

declare module 'ironbark' {
  interface LayerRegistry extends LayerNames<typeof layers> {}
}

declare const tree: SceneTree
declare const fromFile: string

void createGame({ layers })
tree.layers.get('boss') satisfies Layer
tree.layers.get('world').add(new Sprite2D({ drawLayer: 'npc' }))
if (tree.layers.has(fromFile)) tree.layers.get(fromFile)
new Node2D().drawLayer = null

// @ts-expect-error: no such layer
tree.layers.get('bos')
// @ts-expect-error: any string might be wrong
tree.layers.get(fromFile)
// @ts-expect-error: no such layer
tree.root.add(new Sprite2D({ drawLayer: 'shadow' }))
// @ts-expect-error: no such layer
new Node2D().drawLayer = 'ui'

// @ts-expect-error: doubled in two branches
defineLayers({ behind: { layers: { skills: {} } }, ahead: { layers: { skills: {} } } })
// @ts-expect-error: doubled inside itself
defineLayers({ ui: { layers: { menus: { layers: { ui: {} } } } } })
// @ts-expect-error: doubled at another depth
defineLayers({ npc: {}, shadows: { layers: { npc: {} } } })
// @ts-expect-error: unknown option
defineLayers({ shadows: { layers: { npc: { ySort: true, persistant: true } } } })
// @ts-expect-error: unknown space
defineLayers({ hud: { space: 'page' } })
// @ts-expect-error: not from defineLayers
void createGame({ layers: { hud: {} } })
