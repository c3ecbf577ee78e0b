/** Twice the area of a polygon of x, y pairs: positive if it runs clockwise on screen. */
export function winding(points: readonly number[]): number {
  let sum = 0
  for (let i = 0, j = points.length - 2; i < points.length; j = i, i += 2) {
    sum += points[j] * points[i + 1] - points[i] * points[j + 1]
  }
  return sum
}
