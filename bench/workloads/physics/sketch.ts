import { VIEW } from '../../stages/view.ts'
import { type Pile, RADIUS } from './scene.ts'

type Point = { x: number; y: number }

/** Shows the left end of a scene whose floor is at y = 0: its solid polygons, and its bodies as upright capsules. */
export function sketch(
  pen: CanvasRenderingContext2D,
  solids: readonly (readonly Point[])[],
  bodies: readonly Point[],
  height = RADIUS * 2,
): void {
  pen.translate(40, VIEW.height - 50)
  pen.fillStyle = '#2c3a57'
  for (const points of solids) pen.fill(new Path2D(`M${points.map(({ x, y }) => `${x} ${y}`).join(' ')}`))
  pen.fillStyle = '#ff8a5c'
  for (const { x, y } of bodies) {
    if (x > VIEW.width) continue
    pen.beginPath()
    pen.roundRect(x - RADIUS, y - height / 2, RADIUS * 2, height, RADIUS)
    pen.fill()
  }
}

export function sketchPile(pen: CanvasRenderingContext2D, { walls }: Pile, balls: readonly Point[]): void {
  const corners = [
    [-0.5, -0.5],
    [0.5, -0.5],
    [0.5, 0.5],
    [-0.5, 0.5],
  ]
  const slabs = walls.map(({ x, y, width, height }) =>
    corners.map(([across, down]) => ({ x: x + across * width, y: y + down * height })),
  )
  sketch(pen, slabs, balls)
}
