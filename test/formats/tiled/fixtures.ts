import { deflateSync, gzipSync } from 'node:zlib'
import { png } from '../../resources/assets/support.ts'

export const base64 = (gids: number[], pack = (bytes: Buffer): Buffer => bytes) =>
  pack(Buffer.from(Uint32Array.from(gids).buffer)).toString('base64')

/** A zstd frame of blocks that each repeat one byte. */
export function zstdRuns(blocks: number, length: number, byte: number, windowLog = 17): string {
  const block = (isLast: boolean) =>
    [0, 8, 16].map((shift) => ((length << 3) | 2 | Number(isLast)) >> shift).concat(byte)
  const body = Array.from({ length: blocks }, (_, i) => block(i === blocks - 1)).flat()
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (windowLog - 10) << 3, ...body]).toString('base64')
}

export const jsonMap = (layers: object[], more = {}) => ({
  type: 'map',
  orientation: 'orthogonal',
  width: 2,
  height: 2,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [
    { firstgid: 1, source: '../sets/slopes.tsx' },
    { firstgid: 11, source: '../sets/props.tsj' },
  ],
  layers,
  ...more,
})
export const tileLayer = (data: unknown, more = {}) => ({
  type: 'tilelayer',
  name: 'Ground',
  width: 2,
  height: 2,
  data,
  ...more,
})

const SLOPES = `<?xml version="1.0" encoding="UTF-8"?>
<tileset name="slopes" tilewidth="16" tileheight="16" tilecount="2" columns="2">
 <image source="art/slope #1.png" width="32" height="16"/>
 <tile id="0" type="Slope">
  <properties><property name="slippery" type="bool" value="true"/></properties>
  <objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup>
 </tile>
 <tile id="1"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="300"/></animation></tile>
</tileset>`

const CAVE = `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16" infinite="1" backgroundcolor="#102030">
 <properties><property name="title">Höhle &amp;
洞窟</property></properties>
 <tileset firstgid="1" source="../sets/slopes.tsx"/>
 <group id="1" name="World" offsetx="5" opacity="0.5" parallaxx="0.5">
  <layer id="2" name="Far" parallaxx="0.5" tintcolor="#80ff0000">
   <data encoding="base64" compression="zlib"><chunk x="-2" y="4" width="2" height="1">${base64([1, 2], deflateSync)}</chunk></data>
  </layer>
  <imagelayer id="3" name="Sky" repeatx="1"><image source="../sets/tree.png"/></imagelayer>
 </group>
 <layer id="4" name="Near"><data encoding="csv"><chunk x="0" y="0" width="2" height="1">
2,
1
</chunk></data></layer>
 <layer id="6" name="Zipped"><data encoding="base64" compression="gzip"><chunk x="0" y="0" width="1" height="1">${base64([2], gzipSync)}</chunk></data></layer>
 <objectgroup id="5" name="Things">
  <object id="1" template="../sets/door.tx" x="8" y="9" rotation="90">
   <properties>
    <property name="leads to" type="object" value="2"/>
    <property name="loot" type="list"><item type="int" value="3"/><item type="file" value="../sets/tree.png"/></property>
   </properties>
  </object>
  <object id="2" template="../sets/door.tx" x="1" y="2" width="40"/>
  <object id="3" name="Pond" x="0" y="0" width="20" height="10"><ellipse/></object>
  <object id="4" name="Sign" x="10" y="0" width="40" height="20"><text halign="center" underline="1">Hi</text></object>
  <object id="5" name="Torch" gid="2" x="0" y="16" width="32" height="16"/>
 </objectgroup>
</map>`

/** The slope fills what lies under the line from (0, 16) to (16, 8), so no two of its orientations look alike. */
export const isOnSlope = (x: number, y: number) => y > 16 - x / 2

export const FILES = {
  'sets/slopes.tsx': SLOPES,
  'sets/art/slope #1.png': png(32, 16, (x, y) =>
    x < 16 && isOnSlope(x + 0.5, y + 0.5) ? [255, 0, 0, 255] : [0, 0, 0, 0],
  ),
  'sets/props.tsj': { name: 'props', tilewidth: 8, tileheight: 24, tiles: [{ id: 4, image: 'tree.png' }] },
  'sets/tree.png': png(8, 24),
  'sets/door.tx': `<template><tileset firstgid="1" source="props.tsj"/><object type="Door" gid="5" width="8" height="24">
<properties><property name="is_locked" type="bool" value="true"/></properties></object></template>`,
  'maps/cave.tmx': CAVE,
  'maps/slopes.tmj': jsonMap([
    tileLayer(
      Array.from({ length: 8 }, (_, flips) => ((flips << 29) >>> 0) + 1),
      { width: 8, height: 1 },
    ),
    { type: 'objectgroup', name: 'Things', objects: [{ id: 1, gid: 0x80000001, x: 16, y: 64, width: 32, height: 32 }] },
  ]),
}

/** Points of `slopes.tmj`, clear of any edge, and whether the slope covers each. */
export const PROBES = [
  [3, 11],
  [13, 11],
  [13, 15],
  [13, 3],
  [3, 3],
].flatMap(([x, y]) => {
  const inCells = Array.from({ length: 8 }, (_, flips) => {
    const [u, w] = flips & 1 ? [y, x] : [x, y]
    return { x: flips * 16 + (flips & 4 ? 16 - u : u), y: flips & 2 ? 16 - w : w }
  })
  return [...inCells, { x: 16 + 2 * (16 - x), y: 32 + 2 * y }].map((point) => ({ ...point, isSolid: isOnSlope(x, y) }))
})
