import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { Node2D, Texture, v } from 'ironbark'
import { expect, test } from 'vitest'
import { setUp } from '../../core/scene/support.ts'
import { centerOf, layerOf } from './grid-support.ts'

test("the manual's horde is under thirty lines, and reaches a hero who moves", async () => {
  const [, code] = /```ts\n([^]*?)```/.exec(readFileSync('docs/navigation.md', 'utf8'))
  expect(code.split('\n').length).toBeLessThan(30)
  const file = `${process.cwd()}/.cache/horde-${process.env.KERNEL}.ts`
  mkdirSync('.cache', { recursive: true })
  writeFileSync(file, code)
  const { releaseHorde } = await import(file)

  const { game, scene } = await setUp()
  const { layer } = layerOf(['#########', '#..#    #', '#..#    #', '#..#    #', '#       #', '#########'])
  const hero = scene.add(new Node2D({ position: centerOf(1, 4) }))
  releaseHorde(scene.add(layer), hero, Texture.fromImage({ width: 8, height: 8 }))
  for (let step = 0; step < 300; step++) {
    if (step === 20) hero.position = centerOf(5, 1).add(v(0, 8))
    game.step()
  }
  const gaps = layer.children.map((zombie) => zombie.globalPosition.distanceTo(hero.position))
  expect(gaps.map((gap) => gap < 32)).toEqual(Array(6).fill(true))
})
