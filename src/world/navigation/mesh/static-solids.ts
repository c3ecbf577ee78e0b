// Reads the static bodies and tiles of the kernel's collision world.
import { type Rect2, Vector2 } from '../../../core/math/index.ts'
import type { TreeCore } from '../../../core/scene/tree/tree-core.ts'
import { BODY_KIND, TILES_KIND } from '../../../generated/world/collision/abi.ts'
import { collisionKernel } from '../../../generated/world/collision/part.ts'
import { collisionWords, type PlacedOutline, readPiece } from '../../collision/pieces.ts'
import { TileColliders } from '../../collision/tile-colliders.ts'
import type { Solid } from './carve.ts'

/** What never moves by itself, is on these layers and may reach into `bounds`, each grown by `margin`. */
export function staticSolidsIn(core: TreeCore, bounds: Rect2, mask: number, margin: number): Solid[] {
  TileColliders.of(core).flush()
  const world = collisionKernel()
  const reach = bounds.grow(margin)
  const { x, y } = reach.center
  const count = world.listPiecesIn(core.id, BODY_KIND | TILES_KIND, x, y, reach.width / 2, reach.height / 2)
  const rows = collisionWords().slice(0, count * 4)
  // A tile's piece stands in many cells.
  const pieces = new Map<number, PlacedOutline>()
  const solids: Solid[] = []
  for (let at = 0; at < rows.length; at += 4) {
    const [id, collider, originX, originY] = rows.subarray(at, at + 4)
    if (!world.isStaticOn(collider, mask | 0)) continue
    const { points: flat, radius, isBoundary } = pieces.get(id) ?? pieces.set(id, readPiece(id)).get(id)!
    const pointAt = (_: unknown, i: number): Vector2 => new Vector2(originX + flat[i * 2], originY + flat[i * 2 + 1])
    const points = Array.from({ length: flat.length / 2 }, pointAt)
    if (points.length > 0)
      solids.push({ points: isBoundary ? trimmed(points, reach) : points, radius: radius + margin })
  }
  return solids
}

/** A world boundary's box is too large to clip exactly. This is as much of it as can matter. */
function trimmed([from, to, behind]: readonly Vector2[], { center, size }: Rect2): Vector2[] {
  const nearest = from.add(center.sub(from).project(to.sub(from)))
  const along = from.directionTo(to).mul(size.length())
  const deep = to.directionTo(behind).mul(nearest.distanceTo(center) + size.length())
  return [nearest.sub(along), nearest.add(along), nearest.add(along).add(deep), nearest.sub(along).add(deep)]
}
