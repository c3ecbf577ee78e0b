import { Node2D, type Options, rect, v, type Vector2 } from 'ironbark'
import {
  navigation,
  NavigationAgent2D,
  NavigationMap2D,
  NavigationPolygon,
  NavigationRegion2D,
} from 'ironbark/navigation'
import { setUp } from '../../core/scene/support.ts'

export const box = (x: number, y: number, width: number, height: number) => [
  v(x, y),
  v(x + width, y),
  v(x + width, y + height),
  v(x, y + height),
]

export const lengthOf = (path: readonly Vector2[]) =>
  path.reduce((sum, point, i) => sum + point.distanceTo(path[i - 1] ?? point), 0)

export const textOf = (path: readonly Vector2[]) =>
  path.map(({ x, y }) => `${Number(x.toFixed(1))},${Number(y.toFixed(1))}`).join(' ')

export async function setUpMap(modules = [navigation()]) {
  const world = await setUp({ modules })
  /** A rectangular region. */
  const ground = (x: number, y: number, width: number, height: number, { holes = [], ...options }: any = {}) =>
    world.scene.add(
      new NavigationRegion2D({
        navigationPolygon: new NavigationPolygon({ outline: rect(x, y, width, height), holes }),
        ...options,
      }),
    )
  /** A node that its agent moves. */
  const walker = (position: Vector2, targetPosition: Vector2 | null, options?: Options<NavigationAgent2D>) => {
    const body = world.scene.add(new Node2D({ position }))
    return { body, agent: body.add(new NavigationAgent2D({ movesParent: true, targetPosition, ...options })) }
  }
  return { ...world, map: NavigationMap2D.of(world.tree), ground, walker }
}
