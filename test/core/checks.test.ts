import { expect, test } from 'vitest'
import { didYouMean } from '../../src/core/checks.ts'

test.each([
  ['rnu', ['idle', 'run'], 'run'],
  ['HERO', ['heroine', 'hero'], 'hero'],
  ['wait', ['wail', 'waitTimeLeft', 'waitTime'], 'waitTime'],
  ['p', ['x', 'position'], 'position'],
  ['positon', ['rotation', 'position'], 'position'],
])('for %s among %j, the suggestion is %s', (typed, names, nearest) => {
  expect(didYouMean(typed, names)).toBe(` Did you mean "${nearest}"?`)
})

test.each([
  ['width', ['id']],
  ['z', ['x', 'y']],
  ['', ['run']],
  ['run', []],
])('for "%s" among %j, there is no suggestion', (typed, names) => {
  expect(didYouMean(typed, names)).toBe('')
})
