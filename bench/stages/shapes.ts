import { v } from 'ironbark'
import { CapsuleShape2D, CircleShape2D, PolygonShape2D, RectangleShape2D, type Shape2D } from 'ironbark/physics'

function ofEveryKind(radius: number): Shape2D[] {
  const size = v(radius * 1.6, radius * 2)
  const points = [0, 1, 2, 3, 4].map((corner) => v(radius, 0).rotated((corner / 5) * 2 * Math.PI))
  return [
    new CircleShape2D({ radius }),
    new RectangleShape2D({ size }),
    new CapsuleShape2D({ radius: size.x / 2, height: size.y }),
    new PolygonShape2D({ points }),
  ]
}

/** The shapes that a crowd takes in turn: one circle, or with `largest`, every kind at many sizes and a rare giant. */
export function shapesFor(radius: number, largest?: number): Shape2D[] {
  if (largest === undefined) return [new CircleShape2D({ radius })]
  const radii = Array.from({ length: 12 }, (_, i) => radius * (0.65 + i / 20))
  return [...radii.flatMap(ofEveryKind), new CircleShape2D({ radius: largest })]
}
