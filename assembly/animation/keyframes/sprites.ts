// Steps animated sprites through their frames.
import { BATCH_BITS, QUAD_WORDS, REDRAWN, REORDERED, RESTYLED, STYLE_MODE } from '../../abi'
import * as columns from '../../core/columns'
import { batch } from '../../core/exchange'
import { quadRects, quadStyles } from '../../graphics/draw-lists/quads'
import { bit, toInt } from '../../target'
import { CLOCK_DURATION, CLOCK_ELAPSED, CLOCK_SPEED, CLOCK_WORDS, FRAME_WORDS, NOT_DUE, REACHED_END } from './abi'
import {
  PLAYHEAD_HEARD,
  PLAYHEAD_INDEX,
  PLAYHEAD_SLOT,
  PLAYHEAD_CLIP,
  PLAYHEAD_WORDS,
  CLIP_FRAMES,
  CLIP_LAST,
} from './abi'
import { CLIP_LENGTH, CLIP_LOOPS, WENT_ON, WENT_ROUND } from './abi'
import * as arenas from './arenas'

/** Keeps rounding from holding back a frame that is exactly due. */
const SLACK = 1e-9

/** Shows a sprite's next frame, if its clock has run past this one. */
export function turnFrame(clock: i32, playhead: i32): i32 {
  const reals = arenas.reals
  const ints = arenas.ints
  const speed = reals[clock + CLOCK_SPEED]
  const forwards = speed > 0.0
  let excess = forwards ? reals[clock + CLOCK_ELAPSED] - reals[clock + CLOCK_DURATION] : -reals[clock + CLOCK_ELAPSED]
  if (speed === 0.0 || excess < -SLACK) return NOT_DUE
  const clip = ints[playhead + PLAYHEAD_CLIP]
  const length = reals[clip + CLIP_LENGTH]
  if (excess > 2.0 * length) {
    // However high the speed, the work is at most two rounds.
    const rest = excess - length * Math.floor(excess / length)
    excess = rest > 0.0 && rest < length ? length + rest : length
  }
  const last = toInt(reals[clip + CLIP_LAST])
  const index = ints[playhead + PLAYHEAD_INDEX]
  const isAtEnd = index === (forwards ? last : 0)
  if (isAtEnd && reals[clip + CLIP_LOOPS] === 0.0) return REACHED_END
  const next = isAtEnd ? last - index : index + (forwards ? 1 : -1)
  const frame = clip + CLIP_FRAMES + next * FRAME_WORDS
  ints[playhead + PLAYHEAD_INDEX] = next
  reals[clock + CLOCK_ELAPSED] = forwards ? excess : reals[frame] - excess
  reals[clock + CLOCK_DURATION] = reals[frame]

  const slot = ints[playhead + PLAYHEAD_SLOT]
  const rects = quadRects
  const styles = quadStyles
  const quad = columns.quadStart[slot] * QUAD_WORDS
  const mode = styles[quad + STYLE_MODE]
  for (let word = 0; word < QUAD_WORDS; word++) {
    rects[quad + word] = reals[frame + 1 + word * 2]
    styles[quad + word] = toInt(reals[frame + 2 + word * 2])
  }
  const changes = (mode ^ styles[quad + STYLE_MODE]) & BATCH_BITS ? RESTYLED | REORDERED : REDRAWN
  inline.always(columns.markDirty(slot, changes))
  return isAtEnd ? WENT_ROUND : WENT_ON
}

/** Moves a tree's sprites on by `dt`. It leaves in `batch` the rows of those that are heard and due, or have ended. */
export function advanceSprites(clocks: i32, playheads: i32, count: i32, dt: f64, runBit: i32): void {
  batch.reserve(count)
  const due = batch.data
  const reals = arenas.reals
  const ints = arenas.ints
  const flags = columns.flags
  const timeScale = columns.timeScale
  let dueCount = 0
  for (let row = 0, clock = clocks; row < count; row++, clock += CLOCK_WORDS) {
    const slot = ints[playheads + row * PLAYHEAD_WORDS + PLAYHEAD_SLOT]
    const step = dt * timeScale[slot] * reals[clock + CLOCK_SPEED]
    if (slot === 0 || !(flags[slot] & runBit) || step === 0.0) continue
    const elapsed = reals[clock + CLOCK_ELAPSED] + step
    reals[clock + CLOCK_ELAPSED] = elapsed
    // Sprites fall due in any order, so a branch here would be mispredicted.
    due[dueCount] = row
    dueCount += bit(elapsed - reals[clock + CLOCK_DURATION] >= -SLACK) | bit(elapsed <= SLACK)
  }
  batch.length = 0
  for (let i = 0; i < dueCount; i++) {
    const row = due[i]
    const playhead = playheads + row * PLAYHEAD_WORDS
    let outcome = WENT_ON
    while (outcome >= WENT_ON && ints[playhead + PLAYHEAD_HEARD] === 0)
      outcome = turnFrame(clocks + row * CLOCK_WORDS, playhead)
    if (outcome !== NOT_DUE) due[batch.length++] = row
  }
}
