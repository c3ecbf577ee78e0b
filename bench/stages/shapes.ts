import { v, type Vector2 } from 'ironbark'
import { CapsuleShape2D, CircleShape2D, PolygonShape2D, RectangleShape2D, type Shape2D } from 'ironbark/physics'

/** One outline for a body or an area, and the circle or box that stands for it in a hitbox. */
interface Outline {
  shape: Shape2D
  hitbox: { radius: number } | { size: Vector2 }
}

const circle = (radius: number): Outline => ({ shape: new CircleShape2D({ radius }), hitbox: { radius } })

function ofEveryKind(radius: number): Outline[] {
  const size = v(radius * 1.6, radius * 2)
  const points = [0, 1, 2, 3, 4].map((corner) => v(radius, 0).rotated((corner / 5) * 2 * Math.PI))
  return [
    circle(radius),
    { shape: new RectangleShape2D({ size }), hitbox: { size } },
    { shape: new CapsuleShape2D({ radius: size.x / 2, height: size.y }), hitbox: { size } },
    { shape: new PolygonShape2D({ points }), hitbox: { radius } },
  ]
}

/** The outlines that a crowd takes in turn: one circle, or with `largest`, every kind at many sizes and a rare giant. */
export function shapesFor(radius: number, largest?: number): Outline[] {
  if (largest === undefined) return [circle(radius)]
  const radii = Array.from({ length: 12 }, (_, i) => radius * (0.65 + i / 20))
  return [...radii.flatMap(ofEveryKind), circle(largest)]
}
