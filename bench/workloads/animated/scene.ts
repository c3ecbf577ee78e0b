import { scatter, seededRandom } from '../../stages/movers.ts'
import { paintSprite } from '../../stages/view.ts'

export const FRAME_COUNT = 8
export const CELL = 16
export const FPS = 12

const random = seededRandom(2)

/** Each sprite has its own first frame and speed, so about a fifth of them change picture in every frame. */
export const spawns = (count: number) =>
  scatter(count).map(({ x, y }) => ({
    x,
    y,
    frame: Math.floor(random() * FRAME_COUNT),
    speed: 0.75 + random() / 2,
  }))

export const STRIP_SIZE = { width: CELL * FRAME_COUNT, height: CELL }

/** A strip of frames in which the gem turns once round. */
export function paintStrip(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), STRIP_SIZE)
  const context = canvas.getContext('2d')!
  for (let frame = 0; frame < FRAME_COUNT; frame++) {
    context.setTransform(0.8, 0, 0, 0.8, (frame + 0.5) * CELL, CELL / 2)
    context.rotate((frame / FRAME_COUNT) * 2 * Math.PI)
    context.drawImage(paintSprite(), -CELL / 2, -CELL / 2)
  }
  return canvas
}

export function eachFrame<T>(make: (frame: number) => T): T[] {
  return Array.from({ length: FRAME_COUNT }, (_, frame) => make(frame))
}
