import Phaser from 'phaser'
import { addRound, arcadeStage, showAll } from '../../stages/phaser.ts'
import { paintTile } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { type Crowd, type Maze, RADIUS, SPEED, TILE } from './scene.ts'

const [EMPTY, WALL] = [-1, 0]

/** A GPU layer, which draws the whole map as one quad. */
function buildWalls(scene: Phaser.Scene, { isWall, rows, columns }: Maze) {
  const cells = isWall.map((wall) => (wall ? WALL : EMPTY))
  const data = Array.from({ length: rows }, (_, row) => cells.slice(row * columns, (row + 1) * columns))
  const map = scene.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE })
  scene.textures.addCanvas('wall', paintTile(TILE))
  const layer = map.createLayer(0, map.addTilesetImage('wall')!, 0, 0, true)
  map.setCollision(WALL)
  return layer
}

export async function runners(setting: Setting, maze: Maze, crowd: Crowd): Promise<Trial> {
  const { scene, texture, world, newGroup, step } = await arcadeStage(setting)
  showAll(scene, maze.size)
  const walls = buildWalls(scene, maze)
  const group = newGroup()
  const images = maze.homes.map(({ x, y }) => new Phaser.GameObjects.Image(scene, x, y, texture))
  const bodies = images.map((image) => addRound(group, image, RADIUS))
  // With no second argument, Arcade searches its tree. Given the group twice, it would try every pair.
  if (crowd !== 'walls') world.addCollider(group, undefined!)
  world.addCollider(group, walls)
  return {
    run() {
      for (let i = 0; i < images.length; i++) {
        const { x, y } = images[i]
        const waypoint = maze.waypointAt(x, y)
        if (waypoint) bodies[i].velocity.set(waypoint.x - x, waypoint.y - y).setLength(SPEED)
        else bodies[i].reset(maze.homes[i].x, maze.homes[i].y)
      }
      step()
    },
    state: () => maze.check(images, crowd),
  }
}
