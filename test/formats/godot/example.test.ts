import { readFileSync } from 'node:fs'
import { createGame, simulateInput } from 'ironbark'
import { expect, onTestFinished, test } from 'vitest'
import { optionsFor } from '../../../examples/godot-scenes/src/options.ts'
import { silenceWarnings } from './support.ts'

const assetRoot = new URL('../../../examples/godot-scenes/public/', import.meta.url)

test('the hero takes a gem, and rides the animated ferry to the next', async () => {
  const warn = silenceWarnings()
  const project = readFileSync(new URL('project.godot', assetRoot), 'utf8')
  const game = await createGame({ ...optionsFor(project), assetRoot })
  onTestFinished(() => game.destroy())
  const [hero, ferry, score] = ['Hero', 'Ferry', '%Score'].map((path) => game.scene.getNode(`Level/${path}`))
  const keys = simulateInput(game.tree)
  game.step(240)
  keys.keyDown('KeyD')
  game.step(58)
  keys.keyUp('KeyD')
  game.step(2)
  expect(score.text).toBe('Score: 1')

  const place = hero.x - ferry.x
  game.step(150)
  expect(ferry.x).toBeCloseTo(508, 0)
  expect(hero.x - ferry.x).toBeCloseTo(place, 0)
  expect(hero.isOnFloor).toBe(true)
  expect(score.text).toBe('Score: 2')
  expect(warn).not.toHaveBeenCalled()
})
