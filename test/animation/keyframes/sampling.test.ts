import fc from 'fast-check'
import { Animation, AnimationLibrary, AnimationPlayer, Color, easing, Node2D, Vector2 } from 'ironbark'
import { expect, test, vi } from 'vitest'
import { gameWith } from '../../resources/assets/support.ts'
import { sampleKeys } from './reference.ts'

const hundredths = (min, max) => fc.integer({ min, max }).map((value) => value / 100)
const transition = fc.oneof(fc.constant(1), hundredths(-400, 400))
const keys = fc
  .uniqueArray(fc.tuple(hundredths(0, 199), hundredths(-900, 900), transition), {
    minLength: 1,
    maxLength: 7,
    selector: ([time]) => time,
  })
  .map((keys) => keys.sort((a, b) => a[0] - b[0]))
const clips = fc.record({
  keys,
  interpolation: fc.constantFrom(...(['nearest', 'linear', 'cubic', 'linearAngle', 'cubicAngle'] as const)),
  loopMode: fc.constantFrom(...(['none', 'linear', 'pingPong'] as const)),
  loopWrap: fc.boolean(),
})
const seeks = fc.array(
  hundredths(0, 700).map((time) => time + 0.003),
  { minLength: 8 },
)

/** Poses a branch that is in no tree at each of these times. */
function samplePoses(root: Node2D, clip: Animation, times: number[], visit?: (time: number) => void) {
  const player = root.add(new AnimationPlayer({ library: new AnimationLibrary({ clip }) }))
  player.play('clip')
  for (const time of times) {
    player.seek(time)
    visit?.(time)
  }
}

class Gauge extends Node2D {
  level = 0
}

test('sampled values agree with the reference, in rows and through setters', async () => {
  const game = await gameWith({})
  const property = fc.property(clips, seeks, ({ keys, interpolation, loopMode, loopWrap }, times) => {
    const track = (value) => ({ interpolation, loopWrap, keys: keys.map(([t, v, e]) => [t, value(v), e] as const) })
    const tracks = {
      '.:rotation': track((v) => v),
      '.:level': track((v) => v),
      '.:scale': track((v) => ({ x: 1, y: v })),
      '.:modulate': track((v) => new Color(0, 0, v, 1)),
    }
    const node = game.scene.add(new Gauge())
    const library = new AnimationLibrary({ clip: { length: 2, loopMode, tracks } })
    const player = node.add(new AnimationPlayer({ library, autoplay: 'clip' }))
    for (const time of times) {
      player.seek(time)
      const within = { none: Math.min(time, 2), linear: time % 2, pingPong: 2 - Math.abs((time % 4) - 2) }[loopMode]
      const expected = sampleKeys(keys, interpolation, within, loopMode === 'linear' && loopWrap ? 2 : 0)
      for (const value of [node.rotation, node.level, node.scale.y, node.modulate.b])
        expect(value).toBeCloseTo(expected, 9)
    }
    node.free()
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test.each([
  ['quadIn', 12],
  ['cubicOut', 12],
  ['quintInOut', 12],
  ['sineInOut', 4],
  ['backOut', 3],
] as const)('a key eases by %s as a tween does', (name, digits) => {
  const node = new Node2D()
  const animation = new Animation({
    tracks: {
      '.:x': [
        [0, 0, name],
        [1, 1],
      ],
    },
  })
  expect.assertions(6)
  samplePoses(node, animation, [0, 0.13, 0.5, 0.77, 0.999, 1], (t) =>
    expect(node.x).toBeCloseTo(easing(name)(t), digits),
  )
})

test('a pose can be sampled with no tree', () => {
  const root = new Node2D()
  const arm = root.add(new Node2D({ name: 'Arm', x: 10 }))
  const animation = new Animation({
    tracks: {
      '.:rotationDegrees': [
        [0, 0],
        [1, 180],
      ],
      'Arm:position:x': [
        [0, 10],
        [1, 30],
      ],
    },
  })
  samplePoses(root, animation, [0.5])
  expect(arm.globalPosition.distanceTo(new Vector2(0, 20))).toBeLessThan(1e-9)
  expect(() => samplePoses(arm, animation, [0])).toThrow(/no node at "Arm"/)
})

test('the two kernels agree bit for bit, through cross-fades too', async () => {
  const run = async (kernel: 'wasm' | 'js') => {
    vi.resetModules()
    const engine = await import('ironbark')
    const game = await engine.createGame({ kernel })
    const definitions = fc.sample(clips, { seed: 2, numRuns: 40 }).map(({ loopMode, ...track }) => ({
      length: 2,
      loopMode,
      tracks: { '.:rotation': track, '.:y': track, '.:alpha': track },
    }))
    const library = new engine.AnimationLibrary(Object.fromEntries(definitions.entries()))
    const node = game.scene.add(new engine.Node2D())
    const player = node.add(new engine.AnimationPlayer({ library, defaultBlendTime: 0.5, speedScale: 3 }))
    const values = []
    for (let frame = 0; frame < 280; frame++) {
      player.play(String(Math.floor(frame / 7)))
      game.step()
      values.push(node.rotation, node.y, node.alpha)
    }
    game.destroy()
    return values
  }
  const wasm = await run('wasm')
  expect(new Set(wasm).size).toBeGreaterThan(400)
  expect(await run('js')).toEqual(wasm)
})
