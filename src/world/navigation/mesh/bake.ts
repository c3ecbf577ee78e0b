import { checkBits, checkKeys, checkNumber, invalid } from '../../../core/checks.ts'
import type { Rect2, Vector2, Vector2Like } from '../../../core/math/index.ts'
import { coreOf } from '../../../core/scene/nodes/record.ts'
import { RECORD } from '../../../core/scene/nodes/symbols.ts'
import { crowdOf } from '../agents/crowd.ts'
import { type NavigationObstacle2D, shapesOf } from '../agents/navigation-obstacle2d.ts'
import { carve, edgesOf, type Solid } from './carve.ts'
import { checkHoles, checkOutline, NavigationPolygon } from './navigation-polygon.ts'
import { NavigationRegion2D } from './navigation-region2d.ts'
import { boundsOf } from './plane.ts'
import { staticSolidsIn } from './static-solids.ts'

/** What `bakeNavigationPolygon` takes. Shapes are in the region's own space. */
export interface NavigationBakeOptions {
  /** The edge of the ground. */
  outline: Rect2 | readonly Vector2Like[]
  /** More shapes to cut out. They may overlap each other and the outline. Default none. */
  holes?: readonly (readonly Vector2Like[])[]
  /** How far the mesh stands back from every wall, in global pixels. Default 10. */
  agentRadius?: number
  /** The layers of the static bodies and tiles to cut out. Default: every layer. */
  collisionMask?: number
  /** Whether the outline is a wall too. Turn it off for regions that must touch. Default true. */
  shrinkOutline?: boolean
}

function solidsOf(obstacle: NavigationObstacle2D, agentRadius: number): Solid[] {
  if (!obstacle.affectNavigationMesh) return []
  const { center, radius, corners } = shapesOf(obstacle)
  const clearance = obstacle.carveNavigationMesh ? 0 : agentRadius
  return [
    ...(radius > 0 ? [{ points: [center], radius: radius + clearance }] : []),
    ...(corners.length > 0 ? [{ points: corners, radius: clearance }] : []),
  ]
}

/**
 * Gives a region the ground that is left inside an outline, round the static bodies, tiles and obstacles that are there
 * now, and returns it. The region must be in a tree.
 */
export function bakeNavigationPolygon(region: NavigationRegion2D, options: NavigationBakeOptions): NavigationPolygon {
  if (!(region instanceof NavigationRegion2D)) throw invalid('What is baked', 'a NavigationRegion2D', region)
  checkKeys('bakeNavigationPolygon', options, ['outline', 'holes', 'agentRadius', 'collisionMask', 'shrinkOutline'])
  const { holes = [], agentRadius = 10, collisionMask = -1, shrinkOutline = true } = options
  checkNumber('agentRadius', agentRadius, 0)
  const core = coreOf(region[RECORD])
  const transform = region.globalTransform
  const place = (ring: readonly Vector2[]): Vector2[] => ring.map((point) => transform.apply(point))
  const outline = place(checkOutline(options.outline))
  const { vertices, polygons } = carve(outline, [
    ...(shrinkOutline ? edgesOf(outline, agentRadius) : []),
    ...checkHoles(holes).map((hole) => ({ points: place(hole), radius: agentRadius })),
    ...staticSolidsIn(core, boundsOf(outline), checkBits('collisionMask', collisionMask), agentRadius),
    ...[...crowdOf(core).obstacles].flatMap((obstacle) => solidsOf(obstacle, agentRadius)),
  ])
  const local = vertices.map((vertex) => transform.applyInverse(vertex))
  return (region.navigationPolygon = new NavigationPolygon({ vertices: local, polygons, agentRadius }))
}
