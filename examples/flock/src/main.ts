import { startGame } from 'ironbark/browser'
import { timeFrames } from 'ironbark/lab'
import { options } from './options.ts'

const STEPS_PER_READING = 20

const game = await startGame(options)
const { flock } = game.scene

// Time is counted by step, since a worker's late result splits a step's time over more frames.
let milliseconds = 0
let steps = 0
flock.resultsLanded.connect(() => steps++)
timeFrames(game.tree, ({ total }) => {
  milliseconds += total
  if (steps < STEPS_PER_READING) return
  const output = document.querySelector<HTMLOutputElement>(flock.runsInline ? '#inline-time' : '#worker-time')!
  output.value = `${(milliseconds / steps).toFixed(2)} ms a step`
  milliseconds = steps = 0
})

const checkbox = document.querySelector<HTMLInputElement>('#use-worker')!
checkbox.addEventListener('change', () => {
  flock.runsInline = !checkbox.checked
  milliseconds = steps = 0
})
