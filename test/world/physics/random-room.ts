// A closed room of characters, riders on riders, crates and moving platforms, all processed in a random order.
import type * as Engine from 'ironbark'
import type * as Physics from 'ironbark/physics'

export const [WIDTH, HEIGHT] = [480, 320]
export const [FIXED, PLATFORMS, CHARACTERS, CRATES] = [1, 2, 4, 8]
export const [PACE, JUMP, GRAVITY, PLATFORM_SPEED] = [180, 420, 980, 240]
const TILE = 16

/** The engine comes as arguments, so that a test can play the same room on two kernels. */
export function buildRoom(engine: typeof Engine, physics: typeof Physics, scene: Engine.Node, seed: number) {
  const { v, Random, Rect2, Texture, TileMapLayer, TileSet } = engine
  const { CapsuleShape2D, CircleShape2D, CollisionShape2D, RectangleShape2D } = physics
  const random = new Random(seed)
  const box = (width, height) => new RectangleShape2D({ size: v(width, height) })
  const somewhere = () => v(random.range(30, WIDTH - 30), random.range(30, HEIGHT - 30))
  const isFree = (shape, position) => scene.tree.physics.intersectShape(shape, position).length === 0
  function put<T extends Physics.CollisionObject2D>(body: T, shape, collisionLayer): T {
    Object.assign(body, { collisionLayer, collisionMask: 15, physicsProcessPriority: random.int(-9, 9) })
    body.add(new CollisionShape2D({ shape }))
    return scene.add(body)
  }

  if (random.chance(0.5)) {
    const tileSet = new TileSet({ tileSize: TILE })
    const rock = tileSet.addTile(Texture.fromImage({ width: TILE, height: TILE }), { collision: true })
    const map = scene.add(new TileMapLayer({ tileSet }))
    map.fillCells(new Rect2(-1, -1, WIDTH / TILE + 2, HEIGHT / TILE + 2), rock)
    map.fillCells(new Rect2(0, 0, WIDTH / TILE, HEIGHT / TILE), null)
    for (let i = 0; i < 3; i++)
      map.fillCells(new Rect2(random.int(0, 26), random.int(8, 19), 4, random.int(1, 2)), rock)
  } else {
    for (const y of [-4, HEIGHT + 4]) put(new physics.StaticBody2D({ x: WIDTH / 2, y }), box(WIDTH + 16, 8), FIXED)
    for (const x of [-4, WIDTH + 4]) put(new physics.StaticBody2D({ x, y: HEIGHT / 2 }), box(8, HEIGHT + 16), FIXED)
  }
  for (let i = 0; i < 3; i++) {
    put(new physics.StaticBody2D({ position: somewhere(), rotation: random.range(0, 3) }), box(90, 8), FIXED)
  }

  /** Goes to and fro, through walls and whatever else is in its way. */
  class Platform extends physics.AnimatableBody2D {
    heading = random.pick([v(1, 0), v(0, 1), v(0.6, 0.8)]).mul(random.range(30, PLATFORM_SPEED))
    override physicsProcess(dt: number) {
      const { x, y } = (this.position = this.position.add(this.heading.mul(dt)))
      if (x < 0 || x > WIDTH || y < 0 || y > HEIGHT) this.heading = this.heading.neg()
    }
  }

  class Roamer extends physics.CharacterBody2D {
    readonly whims = new Random(random.int(0, 1e6))
    pace = 0
    override physicsProcess(dt: number) {
      if (this.whims.chance(0.02)) this.pace = this.whims.pick([0, 0, -PACE, PACE])
      const jumps = this.isOnFloor && this.whims.chance(0.01)
      // In the air it keeps whatever speed it has been given.
      this.velocity = v(this.isOnFloor ? this.pace : this.velocity.x, jumps ? -JUMP : this.velocity.y + GRAVITY * dt)
      this.moveAndSlide()
    }
  }

  /** Each figure, with a copy that is smaller all round. */
  const figures = [
    (less) => box(20 - less * 2, 24 - less * 2),
    (less) => new CircleShape2D({ radius: 12 - less }),
    (less) => new CapsuleShape2D({ radius: 8 - less, height: 24 - less * 2 }),
  ]
  const characters: { body: Roamer; figure: (typeof figures)[number] }[] = []
  const crates: Physics.RigidBody2D[] = []
  function addCharacter(position, figure = random.pick(figures)) {
    const isInRoom = position.y > 14 && isFree(figure(-0.1), position)
    if (isInRoom) characters.push({ body: put(new Roamer({ position }), figure(0), CHARACTERS), figure })
  }
  for (let i = 0; i < 3; i++) {
    const height = random.pick([8, 16, 40])
    const { position } = put(new Platform({ position: somewhere() }), box(random.range(40, 110), height), PLATFORMS)
    for (let level = 0; level < 3; level++)
      addCharacter(position.sub(v(0, height / 2 + 12.5 + level * 24.5)), figures[0])
  }
  for (let i = 0; i < 5; i++) addCharacter(somewhere())
  for (let i = 0; i < 4; i++) {
    const position = somewhere()
    if (isFree(box(24, 24), position)) crates.push(put(new physics.RigidBody2D({ position }), box(22, 22), CRATES))
  }
  return { characters, crates }
}
