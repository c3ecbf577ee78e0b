import { type Transform2D, Vector2 } from '../../core/math/index.ts'

/**
 * How far to move something in the world so that it scrolls `factor` times as far as the world does. It is 0 while
 * the view's centre is where it would be with no camera.
 */
export function parallaxShift(worldToScreen: Transform2D, screenSize: Vector2, factor: Vector2): Vector2 {
  const middle = screenSize.div(2)
  return worldToScreen.applyInverse(middle).sub(middle).mul(Vector2.ONE.sub(factor))
}
