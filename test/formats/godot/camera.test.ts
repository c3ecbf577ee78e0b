import type { Camera2D } from 'ironbark'
import { expect, test } from 'vitest'
import { project, scene } from './support.ts'

test('the speeds of a camera’s smoothings become seconds', async () => {
  const { open, warn } = await project({
    'main.tscn': scene(`[node name="Camera" type="Camera2D"]
limit_smoothed = true
position_smoothing_enabled = true
rotation_smoothing_enabled = true
rotation_smoothing_speed = 2.0`),
  })
  const { smoothing, limitSmoothing, rotationSmoothing } = (await open()) as Camera2D
  expect([smoothing, limitSmoothing, rotationSmoothing, warn.mock.calls]).toEqual([0.2, 0.2, 0.5, []])
})
