import { Camera2D, createGame, type GameOptions, type Node, Node2D, Scene, Texture, v } from 'ironbark'
import type { Setting } from '../workload.ts'
import { paintSprite, paintTile, type Size, SPRITE_SIZE, VIEW, zoomToShow } from './view.ts'

/** A game with default settings and an empty scene, stepped by hand. */
export async function ironbarkStage(
  { canvas, kernel }: Setting,
  options: Pick<GameOptions, 'layers' | 'modules'> = {},
) {
  const shared = { ...options, main: Scene, kernel, viewport: VIEW }
  // PixiJS cannot be imported in Node.
  const game = canvas
    ? await (await import('ironbark/browser')).startGame({ ...shared, canvas, autoRun: false })
    : await createGame(shared)
  if (game.kernel !== kernel) throw new Error(`Asked for the ${kernel} kernel, but got ${game.kernel}.`)
  const texture = Texture.fromImage(canvas ? paintSprite() : SPRITE_SIZE)
  return { game, scene: game.scene, texture, step: () => game.step() }
}

/** A camera that shows the whole of a field whose corner is at the origin. */
export function overviewOf(field: Size): Camera2D {
  const zoom = zoomToShow(field)
  return new Camera2D({ x: field.width / 2, y: field.height / 2, zoom: v(zoom, zoom) })
}

/** Returns a function that makes a parent for one member of a crowd: three levels down, each moved and turned. */
export function nestsIn(scene: Node): () => Node2D {
  const level = scene.add(new Node2D({ x: 40, y: -25, rotation: 0.3 }))
  const wings = Array.from({ length: 16 }, (_, i) => level.add(new Node2D({ x: i * 90, rotation: i / 7 })))
  let made = 0
  return () => wings[made++ % wings.length].add(new Node2D({ y: made % 50, rotation: made % 3 }))
}

export const paintedTile = ({ canvas }: Setting, side: number): Texture =>
  Texture.fromImage(canvas ? paintTile(side) : { width: side, height: side })
