import { readFileSync } from 'node:fs'
import * as engine from 'ironbark'
import { expect, test } from 'vitest'
import { compare, replay } from './replay.ts'

const scenarios = readFileSync(new URL('cases.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

test.each(scenarios)('$name gives the trace that Godot gave', async (scenario) => {
  expect(compare(scenario.trace, await replay(engine, scenario))).toBeNull()
})
