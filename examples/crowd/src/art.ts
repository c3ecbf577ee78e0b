import { rect, tex } from 'ironbark'

/** Baking needs all of a character's pictures on one image. */
export const atlas = tex('folk.svg', { resolution: 3 })

export const art = {
  caps: [0, 1, 2, 3, 4].map((row) => atlas.region(rect(0, row * 34, 56, 32))),
  body: atlas.region(rect(58, 0, 32, 38)),
  limb: atlas.region(rect(92, 0, 8, 18)),
  eyes: atlas.region(rect(104, 0, 16, 8)),
  mouth: atlas.region(rect(104, 12, 8, 6)),
  spear: atlas.region(rect(60, 42, 64, 12)),
  spot: atlas.region(rect(60, 60, 64, 64)),
}
