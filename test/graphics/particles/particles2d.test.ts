import fc from 'fast-check'
import { createGame, Curve, Gradient, Node2D, type Options, Particles2D, Scene, v } from 'ironbark'
import { expect, onTestFinished, test } from 'vitest'
import { viewOf, views } from '../../../src/core/kernel/index.ts'
import { SLOT } from '../../../src/core/scene/nodes/symbols.ts'
import { particlesKernel } from '../../../src/generated/graphics/particles/part.ts'

async function stage(options: Options<Particles2D> = {}, seed = 1) {
  const game = await createGame({ main: Scene, seed })
  onTestFinished(() => game.destroy())
  return { game, particles: game.scene.add(new Particles2D({ gravity: v(0, 0), ...options })) }
}

const idOf = (node: Particles2D) => views.quadStyles[views.quadStart[node[SLOT]] * 4]

/** What the GPU would get, relative to an anchor. */
function spritesOf(node: Particles2D, anchor = v(0, 0)) {
  const count = particlesKernel().writeParticleSprites(idOf(node), 0, anchor.x, anchor.y)
  const floats = viewOf(Float32Array, particlesKernel().particleSprites()).slice(0, count * 7)
  const words = new Uint32Array(floats.buffer)
  const all = Array.from({ length: count }, (_, i) => ({
    at: v(floats[i * 7], floats[i * 7 + 1]),
    xAxis: v(floats[i * 7 + 2], floats[i * 7 + 3]),
    color: words[i * 7 + 6],
  }))
  return Object.assign(all, { words })
}

/** One particle, born at once, that flies right. */
const SINGLE = { amount: 1, lifetime: 2, spread: 0, initialVelocity: 60 } as const

test('a stream fills up over one lifetime, and then holds its amount', async () => {
  const { game, particles } = await stage({ amount: 120 })
  game.step(30)
  expect(Math.abs(particles.particleCount - 60)).toBeLessThanOrEqual(1)
  game.step(31)
  for (let frame = 0; frame < 130; frame++) {
    game.step()
    expect([119, 120]).toContain(particles.particleCount)
  }
})

test('a one-shot explosion finishes once, and can be fired again', async () => {
  const { game, particles } = await stage({ amount: 50, oneShot: true, explosiveness: 1, lifetime: 0.5 })
  let finishes = 0
  particles.finished.connect(() => finishes++)
  for (const round of [0, 1]) {
    game.step()
    expect(particles.particleCount).toBe(50)
    game.step(28)
    expect([particles.particleCount, finishes]).toEqual([50, round])
    game.step(40)
    expect([particles.particleCount, particles.emitting, finishes]).toEqual([0, false, round + 1])
    particles.emitting = true
  }
})

test('preprocess starts in mid-flow, and a tiny lifetime does not hang', async () => {
  const { game, particles } = await stage({ amount: 100, preprocess: 600 })
  const brief = game.scene.add(new Particles2D({ lifetime: 1e-12, preprocess: 5 }))
  game.step()
  expect(particles.particleCount).toBeGreaterThan(98)
  expect(brief.particleCount).toBe(0)
})

test('each burst starts where the node was at the call, or where it enters', async () => {
  const { game, particles } = await stage({ emitting: false, x: 10 })
  particles.burst(1)
  particles.x = 50
  particles.burst(2)
  const late = new Particles2D({ emitting: false, gravity: v(0, 0), x: 7 })
  late.burst(1)
  game.scene.add(late)
  game.step()
  expect([...spritesOf(particles), ...spritesOf(late)].map(({ at }) => at.x)).toEqual([10, 50, 50, 7])
})

test.each<[string, Options<Particles2D>, number, number]>([
  ['velocity', {}, 60, 0],
  ['direction and rotation', { direction: v(0, 5), rotation: Math.PI / 2 }, -60, 0],
  ['gravity', { gravity: v(0, 100) }, 60, 50],
  ['damping', { damping: 120 }, 15, 0],
  ['a curve', { damping: 120, lifetimeCurves: { damping: new Curve([0.5]) } }, 30, 0],
  ['linear acceleration', { linearAccel: 40 }, 80, 0],
  ['radial acceleration', { radialAccel: -40 }, 41, 0],
  [
    'orbit',
    { initialVelocity: 0, orbitVelocity: Math.PI / 2, emissionShape: { type: 'points', points: [v(9, 0)] } },
    0,
    9,
  ],
  ['speedScale', { speedScale: 0.5 }, 30, 0],
])('%s moves a particle as mechanics says', async (_, options, x, y) => {
  const { game, particles } = await stage({ ...SINGLE, ...options })
  game.step(60)
  expect(spritesOf(particles)[0].at.distanceTo(v(x, y))).toBeLessThan(1)
})

test('size, angle and colour follow age', async () => {
  const { game, particles } = await stage({
    ...SINGLE,
    scaleAmount: 8,
    lifetimeCurves: { scaleAmount: new Curve([1, 0]) },
    initialAngle: 0.25,
    angularVelocity: 1,
    color: '#ff00ff',
    colorRamp: new Gradient(['#ffffff', '#00ffff', '#000000']),
  })
  game.step(60)
  const [{ xAxis, color }] = spritesOf(particles)
  expect([xAxis.length(), xAxis.angle()]).toEqual([expect.closeTo(4), expect.closeTo(1.25)])
  expect(color & 0xfcfcfcfc).toBe(0xfcfc0000 | 0)
})

test('emission shapes are filled evenly', async () => {
  const { game, particles } = await stage({ emitting: false, emissionShape: { type: 'circle', radius: 100 } })
  particles.burst(4000)
  game.step()
  const radii = spritesOf(particles).map(({ at }) => at.length())
  expect(Math.max(...radii)).toBeLessThanOrEqual(100)
  expect(radii.filter((radius) => radius < 50).length / 4000).toBeCloseTo(0.25, 1)
  expect(spritesOf(particles).filter(({ at }) => at.x > 0 && at.y < 0).length / 4000).toBeCloseTo(0.25, 1)
})

test('world particles stay behind, exactly, far from the origin, and local ones come along', async () => {
  for (const localCoords of [false, true]) {
    const { game, particles } = await stage({ ...SINGLE, initialVelocity: 0.6, x: 1e9, localCoords })
    game.step(30)
    particles.x += 100
    game.step(30)
    expect(spritesOf(particles, v(1e9, 0))[0].at.x).toBeCloseTo(localCoords ? 100.6 : 0.6, 4)
  }
})

test('pausing and time scales stop particles without harm', async () => {
  const { game, particles } = await stage(SINGLE)
  game.step(30)
  for (const hold of [
    (on: boolean) => (game.tree.paused = on),
    (on: boolean) => (game.tree.timeScale = on ? 0 : 1),
    (on: boolean) => (game.scene.timeScale = on ? 0 : 1),
    (on: boolean) => (particles.processMode = on ? 'disabled' : 'inherit'),
  ]) {
    hold(true)
    game.step(20)
    hold(false)
  }
  game.step(30)
  expect(spritesOf(particles).map(({ at }) => at.x)).toEqual([expect.closeTo(60)])
})

test('bounds hold every particle, however the node moves', async () => {
  const { game, particles } = await stage({ amount: 30, spread: 3, initialVelocity: [0, 900], scaleAmount: [1, 20] })
  const number = (most: number) => fc.integer({ min: -most, max: most })
  fc.assert(
    fc.property(number(5000), number(5000), number(9), number(4), fc.boolean(), (x, y, rotation, scale, paused) => {
      Object.assign(particles, { x, y, rotation, scale: v(scale || 0.5, 2) })
      game.tree.paused = paused
      game.step(2)
      const [left, top, width, height] = views.quadRects.subarray(views.quadStart[particles[SLOT]] * 4)
      for (const { at, xAxis } of spritesOf(particles)) {
        const corner = particles.toLocal(at.add(xAxis.add(xAxis.orthogonal()).mul(0.499)))
        expect(corner.clamp(v(left, top), v(left + width, top + height))).toEqual(corner)
      }
    }),
    { seed: 1, numRuns: 60 },
  )
})

test('particles survive a change of parent, and freed emitters give their records back', async () => {
  const { game, particles } = await stage(SINGLE)
  game.step(30)
  particles.reparent(game.scene.add(new Node2D()))
  game.step(30)
  expect(spritesOf(particles).map(({ at }) => at.x)).toEqual([expect.closeTo(60)])

  const ids = new Set<number>()
  for (let round = 0; round < 50; round++) {
    const spark = game.scene.add(new Particles2D({ amount: 500, explosiveness: 1 }))
    game.step()
    expect(spark.particleCount).toBe(500)
    ids.add(idOf(spark))
    if (round % 2) spark.free()
    else game.scene.remove(spark)
  }
  expect(ids.size).toBeLessThanOrEqual(2)
})

test('a seed gives the same bits on both kernels, and leaves the gameplay stream alone', async () => {
  const hashFor = async (seed: number) => {
    const range = [-30, 70] as const
    const { game, particles } = await stage(
      {
        amount: 700,
        rotation: 0.3,
        randomness: 0.5,
        lifetimeRandomness: 0.5,
        emissionShape: { type: 'ring', radius: 30, innerRadius: 5 },
        gravity: v(3, 98),
        initialVelocity: range,
        angularVelocity: range,
        orbitVelocity: [-1, 1],
        linearAccel: range,
        radialAccel: range,
        tangentialAccel: range,
        damping: [0, 20],
        lifetimeCurves: { scaleAmount: new Curve([0, 3, 1]) },
        colorRamp: new Gradient(['#ff8040', '#10203000']),
        colorInitialRamp: new Gradient([0x808080, 0xffffff]),
      },
      seed,
    )
    const { state } = game.tree.rng
    game.step(100)
    expect(game.tree.rng.state).toEqual(state)
    return spritesOf(particles).words.reduce((hash, word) => (Math.imul(hash, 31) + word) >>> 0, 0)
  }
  expect(await hashFor(7)).toMatchInlineSnapshot(`3286558935`)
  expect(await hashFor(8)).not.toBe(await hashFor(7))
})

test.each<[object, RegExp]>([
  [{ amount: 2e6 }, /amount/],
  [{ lifetime: 0 }, /lifetime/],
  [{ damping: [5, 1] }, /damping/],
  [{ initialVelocity: NaN }, /initialVelocity/],
  [{ lifetimeCurves: { scale: new Curve([1]) } }, /no option "scale"/],
  [{ colorRamp: ['#fff'] }, /Gradient/],
  [{ emissionShape: { type: 'circle' } }, /radius/],
  [{ emissionShape: { type: 'points', points: [] } }, /at least 1/],
])('refuses %o', (options, message) => {
  expect(() => new Particles2D(options)).toThrow(message)
})
