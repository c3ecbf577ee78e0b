import { Rect2, Vector2 } from './index.ts'

/** The upright box around a rectangle's corners, after `move` has moved them. */
export function boundsAfter({ x, y, right, bottom }: Rect2, move: (corner: Vector2) => Vector2): Rect2 {
  const first = move(new Vector2(x, y))
  return new Rect2(first.x, first.y)
    .expand(move(new Vector2(right, y)))
    .expand(move(new Vector2(x, bottom)))
    .expand(move(new Vector2(right, bottom)))
}
