import { readFileSync } from 'node:fs'
import { createGame, Label, memoryStorage, simulateInput } from 'ironbark'
import { Button, CheckBox, TextLabel } from 'ironbark/ui'
import { onTestFinished } from 'vitest'

/** Starts an example headless, with any options replaced, and ends it with the test. */
export async function startExample(name: string, overrides = {}) {
  const example = await import(`../../examples/${name}/src/options.ts`)
  const assetRoot = new URL(`../../examples/${name}/public/`, import.meta.url)
  const options = example.options ?? example.optionsFor(readFileSync(new URL('project.godot', assetRoot), 'utf8'))
  const game = await createGame({ ...options, seed: 1, assetRoot, ...overrides })
  onTestFinished(() => game.destroy())
  return { game, tree: game.tree, player: simulateInput(game.tree), options }
}

/** Stands in for `localStorage`. */
export const durableStorage = () => ({ ...memoryStorage(), isDurable: true })

/** The nodes in a branch that show some text. */
export function textsIn(node) {
  const hasText = [Label, TextLabel, Button, CheckBox].some((type) => node instanceof type)
  return [...(hasText && node.text && node.isVisibleInTree ? [node] : []), ...node.children.flatMap(textsIn)]
}

export const wordsIn = (node): string =>
  textsIn(node)
    .map(({ text }) => text)
    .join('\n')
