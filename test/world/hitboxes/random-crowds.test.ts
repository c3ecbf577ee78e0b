import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import fc from 'fast-check'
import { Node2D, Random, SegmentShape2D, v } from 'ironbark'
import { physics } from 'ironbark/physics'
import { expect, test } from 'vitest'
import { setUp } from '../../core/scene/support.ts'
import { addTiles, addWalker, addWall, anyHitbox, leastDistance, placesOf, sunflower } from './support.ts'

const forSeeds = (numRuns: number, check: (random: Random) => Promise<void>) =>
  fc.assert(
    fc.asyncProperty(fc.nat(), (seed) => check(new Random(seed))),
    { seed: 16, numRuns, endOnFailure: true },
  )

const anyParent = (scene: Node2D, random: Random) =>
  scene.add(new Node2D({ x: random.range(-99, 99), rotation: random.range(0, 6), scale: v(random.pick([-1, 1]), 1) }))

test('a heap of any shapes comes apart, and then to a dead stop', () =>
  forSeeds(6, async (random) => {
    const { game, scene } = await setUp()
    addTiles(scene, ['###', '#', '#'])
    const place = () => v(random.range(40, 80), random.range(40, 80))
    const heap = Array.from({ length: 30 }, () => addWalker(anyParent(scene, random), place(), anyHitbox(random)))
    // A light one that is wedged between heavy ones parts them slowly.
    game.step(1500)
    const places = placesOf(heap)
    game.step(5)
    expect(placesOf(heap)).toEqual(places)
    expect(leastDistance(places)).toBeGreaterThan(7.9)
  }))

test('a crowd that presses on one point stands still, and is not crushed', () =>
  forSeeds(2, async (random) => {
    const { game, scene } = await setUp()
    const walk = { goal: v(random.range(-9, 9), random.range(-9, 9)), speed: random.range(0.5, 2) }
    const crowd = sunflower(1000, 12).map((place) => Object.assign(addWalker(scene, place), walk))
    game.step(200)
    const [a, b, c] = [0, 1, 2].map(() => (game.step(), placesOf(crowd)))
    const shakes = b.map((place, i) => place.mul(2).distanceTo(a[i].add(c[i])))
    expect(shakes.reduce((sum, shake) => sum + shake) / crowd.length).toBeLessThan(0.01)
    expect(leastDistance(c)).toBeGreaterThan(6)
  }))

test('a pile on one point bursts every way, and alike whatever the process has done before', () =>
  forSeeds(4, async (random) => {
    const [count, at] = [random.int(20, 80), v(random.range(-1e4, 1e4), random.range(-1e4, 1e4))]
    const form = random.pick([{ radius: 6 }, { size: v(12, 12) }])
    const burst = async () => {
      const { game, scene } = await setUp()
      const litter = Array.from({ length: 30 }, () => addWalker(scene, at))
      game.step()
      for (const each of litter) if (random.float() < 0.5) each.free()
      for (const each of scene.children) each.free()
      const pile = Array.from({ length: count }, () => addWalker(scene, at, form))
      game.step(150)
      return placesOf(pile)
    }
    const places = await burst()
    expect(leastDistance(places)).toBeGreaterThan(11.5)
    expect(Math.max(...places.map((place) => place.distanceTo(at)))).toBeLessThan(Math.sqrt(count) * 14)
    expect(await burst()).toEqual(places)
  }))

test.runIf(process.env.KERNEL === 'wasm')(
  'thousands that press into a corner of walls with no thickness all stay inside',
  () =>
    forSeeds(3, async (random) => {
      const { game, scene } = await setUp({ modules: [physics()] })
      const turn = random.range(0, 6)
      const corners = [v(900, 0), v(-300, 420), v(-300, -420)].map((corner) => corner.rotated(turn))
      const sides = corners.map((a, i) => ({ a, b: corners[(i + 1) % 3] }))
      for (const side of sides) addWall(scene, new SegmentShape2D(side))
      const parents = [scene, anyParent(scene, random), anyParent(scene, random)]
      const goal = random.pick(corners).mul(2)
      const crowd = sunflower(2000, 9).map((place) =>
        Object.assign(addWalker(random.pick(parents), place, anyHitbox(random)), { goal, speed: random.range(1, 15) }),
      )
      Object.assign(addWalker(scene, goal.mul(-0.1), { radius: 60, weight: 1e6 }), { goal, speed: 12 })
      let clearance = Infinity
      for (let step = 0; step < 80; step++) {
        parents[1].x += 2
        game.step()
        const places = placesOf(crowd)
        for (const { a, b } of sides) {
          const inwards = a.directionTo(b).rotated(Math.PI / 2)
          for (const place of places) clearance = Math.min(clearance, place.sub(a).dot(inwards))
        }
      }
      expect(clearance).toBeGreaterThan(3.999)
      expect(clearance).toBeLessThan(5)
    }),
)

// The script chooses its own kernels, so one project is enough.
test.runIf(process.env.KERNEL === 'wasm')('both kernels move a crowd alike, bit for bit', async () => {
  const script = 'test/world/hitboxes/crowd-script.ts'
  const { stdout } = await promisify(execFile)(process.execPath, ['--import', 'tsx', script])
  expect(JSON.parse(stdout).divergedAt).toBeNull()
})
