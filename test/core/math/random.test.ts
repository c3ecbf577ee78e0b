import { expect, test } from 'vitest'
import { Random } from '../../../src/core/math/index.ts'
import { expectCode } from './support.ts'

const draw = (count, next) => Array.from({ length: count }, (_, i) => next(i))
const floats = (random) => draw(3, () => random.float())

function expectEven(outcomes, kinds) {
  const counts = new Map()
  for (const outcome of outcomes) counts.set(outcome, (counts.get(outcome) ?? 0) + 1)
  expect(counts.size).toBe(kinds)
  const mean = outcomes.length / kinds
  for (const count of counts.values()) expect(Math.abs(count - mean)).toBeLessThan(4 * Math.sqrt(mean))
}

test('a seed keeps its sequence, since recorded replays depend on it', () => {
  expect(floats(new Random(42))).toMatchInlineSnapshot(`
    [
      0.3121436878986096,
      0.39964083192013344,
      0.043667496083217294,
    ]
  `)
})

test.for([
  ['small', (i) => i],
  ['fractional', (i) => i / 6000],
  ['wider than 32 bits', (i) => i * 2 ** 32],
])('neighbouring %s seeds give unrelated first numbers', ([, seedOf]) => {
  const firsts = draw(6000, (i) => new Random(seedOf(i)).float())
  expect(new Set(firsts).size).toBe(6000)
  expectEven(
    draw(3000, (i) => `${Math.floor(firsts[2 * i] * 4)} ${Math.floor(firsts[2 * i + 1] * 4)}`),
    16,
  )
})

test('a state survives JSON and resumes the sequence', () => {
  const original = new Random(1)
  original.float()
  const saved = JSON.stringify(original.state)
  const expected = floats(original)
  const restored = new Random(2)
  restored.state = JSON.parse(saved)
  expect(floats(restored)).toEqual(expected)
})

test('a fork has a repeatable sequence of its own', () => {
  const [first, second] = [new Random(1), new Random(1)]
  const [firstFork, secondFork] = [first.fork(), second.fork()]
  const forked = floats(firstFork)
  const continued = floats(first)
  expect([floats(second), floats(secondFork)]).toEqual([continued, forked])
  expect(forked).not.toEqual(continued)
})

test('draws are even over their range', () => {
  const random = new Random(7)
  expect(new Set(draw(200, () => random.int(-1, 2)))).toEqual(new Set([-1, 0, 1, 2]))
  expect(new Set(draw(200, () => Math.floor(random.range(-1, 2))))).toEqual(new Set([-1, 0, 1]))
  expectEven(
    draw(6000, () => random.int(1, 6)),
    6,
  )
  expectEven(
    draw(6000, () => random.pick(['a', 'b', 'c'])),
    3,
  )
  expectEven(
    draw(6000, () => random.shuffle([1, 2, 3]).join()),
    6,
  )
  expectEven(
    draw(6000, () => String(random.direction().floor())),
    4,
  )
  expect(draw(6000, () => random.chance(0.2)).filter(Boolean).length / 6000).toBeCloseTo(0.2, 1)
})

test('bad arguments are refused, and leave the sequence where it was', () => {
  const random = new Random(1)
  const before = random.state
  const misuses = [
    () => new Random(NaN),
    () => new Random('1'),
    () => random.int(3, 1),
    () => random.int(0, 1.5),
    () => random.range(0, Infinity),
    () => random.pick([]),
    ...[null, [1, 2, 3], [1, 2, 3, 0.5], [0, 0, 0, 0]].map((state) => () => (random.state = state)),
  ]
  for (const misuse of misuses) expectCode(misuse, 'INVALID_ARGUMENT')
  expect(random.state).toEqual(before)
})
