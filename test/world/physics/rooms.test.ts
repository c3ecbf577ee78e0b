import { createHash } from 'node:crypto'
import fc from 'fast-check'
import * as engine from 'ironbark'
import * as physics from 'ironbark/physics'
import { expect, test, vi } from 'vitest'
import { seeds } from '../../core/scene/support.ts'
import { buildRoom, CHARACTERS, FIXED, GRAVITY, HEIGHT, JUMP, PACE, PLATFORM_SPEED, PLATFORMS } from './random-room.ts'
import { WIDTH } from './random-room.ts'

const ROOM = new engine.Rect2(0, 0, WIDTH, HEIGHT)
/** A jump from a walker's head on a platform, and then a fall from the top of the room. */
const TOP_SPEED = Math.hypot(JUMP + PLATFORM_SPEED + 2 * PACE, Math.sqrt(2 * GRAVITY * HEIGHT))

/** What first goes wrong in a room, or null. */
async function faultIn(seed: number): Promise<string | null> {
  const game = await engine.createGame({ modules: [physics.physics()] })
  const world = game.tree.physics
  const { characters, crates } = buildRoom(engine, physics, game.scene, seed)
  const bodies = [...characters.map(({ body }) => body), ...crates]
  const core = new physics.RectangleShape2D({ size: engine.v(16, 16) })
  /** Between a platform and a wall that is nearly parallel, a crate is shot out as a pip is. */
  const crushed = new Set<object>()
  function check(before: engine.Vector2[]): string | undefined {
    for (const crate of crates) {
      if (world.intersectShape(core, crate, { collisionMask: PLATFORMS, rotation: crate.rotation }).length > 0)
        crushed.add(crate)
    }
    for (const [i, body] of bodies.entries()) {
      const { position } = body
      const speed = (body instanceof physics.RigidBody2D ? body.linearVelocity : body.velocity).length()
      if (!ROOM.hasPoint(position)) return `${body.name} has left the room`
      if (world.intersectRay(before[i], position, { collisionMask: FIXED })) return `${body.name} has entered a wall`
      if (speed > TOP_SPEED && !crushed.has(body)) return `${body.name} goes at ${speed}`
    }
    for (const { body, figure } of characters) {
      const inside = (less, collisionMask) =>
        world.intersectShape(figure(less), body.position, { collisionMask, exclude: [body] })
      if (inside(0.001, FIXED).length > 0) return `${body.name} is in a wall`
      if (inside(0.001, CHARACTERS).length > 0) return `${body.name} is in another character`
      if (inside(0.5, PLATFORMS).length > 0 && !body.isSqueezed) return `${body.name} is in a platform unawares`
    }
  }
  try {
    for (let step = 0; step < 400; step++) {
      const before = bodies.map(({ position }) => position)
      game.step()
      const fault = check(before)
      if (fault) return `In step ${step}, ${fault}`
    }
    return null
  } finally {
    game.destroy()
  }
}

test('in random rooms and orders, nothing ends inside or beyond a solid, and nothing gains speed from nowhere', async () => {
  const property = fc.asyncProperty(fc.noShrink(fc.nat()), async (seed) => {
    expect(await faultIn(seed)).toBeNull()
  })
  await fc.assert(property, { seed: 1, numRuns: 8 })
})

async function digests(kernel: 'wasm' | 'js') {
  vi.resetModules()
  const [realm, nodes] = [await import('ironbark'), await import('ironbark/physics')]
  const results = []
  for (const seed of seeds(3)) {
    const game = await realm.createGame({ kernel, modules: [nodes.physics()] })
    const { characters, crates } = buildRoom(realm, nodes, game.scene, seed)
    const hash = createHash('sha256')
    const note = (...vectors) => hash.update(Float64Array.from(vectors.flatMap((each) => [each?.x, each?.y])))
    for (const [i, { body, figure }] of characters.entries()) {
      const aura = body.add(new nodes.Area2D({ collisionMask: -1, rotation: i, scale: realm.v(2, 1) }))
      aura.add(new nodes.CollisionShape2D({ shape: figure(0) }))
      for (const signal of [aura.bodyEntered, aura.bodyExited, aura.areaEntered])
        signal.connect((other) => note(aura.globalPosition, other))
    }
    for (let step = 0; step < 150; step++) {
      game.step()
      note(...crates)
      for (const { body } of characters) {
        const hit = game.tree.physics.intersectRay(body, realm.v(step * 3, 400))
        note(
          body,
          body.velocity,
          hit?.position,
          ...body.slideCollisions.flatMap(({ position, normal }) => [position, normal]),
        )
      }
    }
    expect(game.kernel).toBe(kernel)
    results.push(hash.digest('hex'))
    game.destroy()
  }
  return results
}

test('the two kernels agree bit for bit on moves, contacts, overlaps and rays', async () => {
  const wasm = await digests('wasm')
  expect(new Set(wasm).size).toBe(3)
  expect(await digests('js')).toEqual(wasm)
})
