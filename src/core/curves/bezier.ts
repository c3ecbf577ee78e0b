/** One coordinate of a cubic Bézier curve. */
export function bezier(from: number, leaving: number, arriving: number, to: number, t: number): number {
  const s = 1 - t
  return s * s * (s * from + 3 * t * leaving) + t * t * (3 * s * arriving + t * to)
}
