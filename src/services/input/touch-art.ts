// The pictures of on-screen controls that were given no textures: pale discs with a dark edge, to show on any background.
import { clamp, lerp, Vector2 } from '../../core/math/index.ts'
import type { SceneTree } from '../../core/scene/tree/scene-tree.ts'
import { paintedImage } from '../../resources/textures/painted-image.ts'
import type { TextureFrame } from '../../resources/textures/texture-frame.ts'
import { frameOfImage } from '../../resources/textures/texture.ts'

const SIDE = 256
// Distances from the centre, in texels.
const EDGE = SIDE / 2 - 1
const RIM_OUTSIDE = EDGE - 4
const RIM_INSIDE = RIM_OUTSIDE - 7

const OPACITIES = { faint: 0.16, solid: 0.65 }

/** How strongly a disc is filled. */
export type DiscFill = keyof typeof OPACITIES

const discs = /* @__PURE__ */ new WeakMap<SceneTree, Partial<Record<DiscFill, TextureFrame>>>()

function drawDisc(pixels: Uint8ClampedArray, fill: number): void {
  for (let i = 0; i < SIDE * SIDE; i++) {
    const distance = new Vector2((i % SIDE) + 0.5 - SIDE / 2, Math.floor(i / SIDE) + 0.5 - SIDE / 2).length()
    const past = (radius: number): number => clamp((distance - radius) / 2 + 1, 0, 1)
    const opacity = lerp(lerp(fill, 0.85, past(RIM_INSIDE)), 0.4, past(RIM_OUTSIDE)) * (1 - past(EDGE))
    pixels.fill(255 * (1 - past(RIM_OUTSIDE)), i * 4, i * 4 + 3)
    pixels[i * 4 + 3] = 255 * opacity
  }
}

export function discFrame(tree: SceneTree, fill: DiscFill): TextureFrame {
  const made = discs.get(tree) ?? {}
  discs.set(tree, made)
  const draw = (pixels: Uint8ClampedArray): void => drawDisc(pixels, OPACITIES[fill])
  return (made[fill] ??= frameOfImage(paintedImage(SIDE, SIDE, draw), { filter: 'linear' }))
}
