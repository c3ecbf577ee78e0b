import { Vector2 } from '../../../core/math/index.ts'
import type { Solid } from './carve.ts'

/** The least x and y, and then the greatest. */
interface Box {
  readonly edges: [number, number, number, number]
  readonly radius: number
}

function boxOf({ points, radius }: Solid): Box | null {
  if (points.length !== 4) return null
  const [a, b, c, d] = points
  const isUpright =
    (a.x === b.x && b.y === c.y && c.x === d.x && d.y === a.y) ||
    (a.y === b.y && b.x === c.x && c.y === d.y && d.x === a.x)
  return isUpright
    ? { edges: [Math.min(a.x, c.x), Math.min(a.y, c.y), Math.max(a.x, c.x), Math.max(a.y, c.y)], radius }
    : null
}

/** Joins the boxes that line up and touch along an axis. */
function mergeAlong(axis: number, boxes: Box[]): Box[] {
  const across = 1 - axis
  const byLine = (a: Box, b: Box): number =>
    a.radius - b.radius || a.edges[across] - b.edges[across] || a.edges[across + 2] - b.edges[across + 2]
  const merged: Box[] = []
  for (const box of boxes.sort((a, b) => byLine(a, b) || a.edges[axis] - b.edges[axis])) {
    const last = merged.at(-1)
    if (!last || byLine(last, box) !== 0 || box.edges[axis] > last.edges[axis + 2]) merged.push(box)
    else last.edges[axis + 2] = Math.max(last.edges[axis + 2], box.edges[axis + 2])
  }
  return merged
}

/** The same solids, with runs of upright boxes as one. A tile map's cells are far too many to clip one by one. */
export function mergeBoxes(solids: readonly Solid[]): Solid[] {
  const boxes = solids.map(boxOf)
  const merged = mergeAlong(
    1,
    mergeAlong(
      0,
      boxes.filter((box) => box !== null),
    ),
  ).map(({ edges: [left, top, right, bottom], radius }) => ({
    points: [new Vector2(left, top), new Vector2(right, top), new Vector2(right, bottom), new Vector2(left, bottom)],
    radius,
  }))
  return [...solids.filter((_, i) => !boxes[i]), ...merged]
}
