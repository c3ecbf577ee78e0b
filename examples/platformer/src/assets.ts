import { sheet, tex } from 'ironbark'
import { tiledMap } from 'ironbark/tiled'

/** Open it in Tiled to change the level. Each actor is a point at its feet, with the class that options.ts maps. */
export const map = tiledMap('maps/trail.tmx')

/** Drawn at twice its size, to stay sharp on dense screens. */
const sharp = { resolution: 2 }

export const art = {
  sky: tex('art/sky.svg', sharp),
  clouds: tex('art/clouds.svg', sharp),
  mountains: tex('art/mountains.svg', sharp),
  forest: tex('art/forest.svg', sharp),
  coin: tex('art/coin.svg', sharp),
  crate: tex('art/crate.svg', sharp),
  raft: tex('art/raft.svg', sharp),
  flag: sheet('art/flag.svg', { ...sharp, columns: 4, rows: 1, animations: { default: { fps: 6 } } }),
  beetle: sheet('art/beetle.svg', { ...sharp, columns: 2, rows: 1, animations: { default: { fps: 6 } } }),
  fox: sheet('art/fox.svg', {
    ...sharp,
    columns: 7,
    rows: 1,
    animations: { idle: { frames: [0, 1], fps: 2 }, run: { frames: [2, 3, 4, 5], fps: 12 }, jump: { frames: [6] } },
  }),
}
