import { openLane, type Venue } from '../runner/lane.ts'
import { counted, type Resizable } from '../sizes.ts'
import { type Contender, contendersOf } from '../workload.ts'
import crowds from '../workloads/crowd/index.ts'
import stills from '../workloads/still/index.ts'
import type { Gauge, Reading } from './gauge.ts'

/** A scene this small has already paid for the engine's code, shaders and first buffers. */
const BASE_COUNT = 1_000
/** Arrays grow in leaps, so one count could flatter any contender. These are spread evenly over a doubling. */
const COUNTS = [40_000, 48_000, 57_000, 67_000]

/** What the page holds after its first frames and a full collection. Buffers are typed arrays and wasm memory. */
async function weigh(venue: Venue, workload: Resizable, contender: Contender) {
  const { page, bench } = await openLane(venue, workload, contender)
  try {
    const session = await page.context().newCDPSession(page)
    await session.send('HeapProfiler.collectGarbage')
    const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage')
    const { reserved, reached } = await bench.evaluate((running) => running.wasmBytes())
    return { heap: usedSize, buffers: backingStorageSize + reached, untouched: reserved - reached }
  } finally {
    await page.close()
  }
}

async function bytesOfASprite(venue: Venue, workload: Resizable, contender: Contender) {
  const base = await weigh(venue, workload.atSize(BASE_COUNT), contender)
  let [heap, buffers, untouched] = [0, 0, 0]
  for (const count of COUNTS) {
    const held = await weigh(venue, workload.atSize(count), contender)
    heap += (held.heap - base.heap) / (count - BASE_COUNT) / COUNTS.length
    buffers += (held.buffers - base.buffers) / (count - BASE_COUNT) / COUNTS.length
    untouched += (held.untouched - base.untouched) / (count - BASE_COUNT) / COUNTS.length
  }
  return { 'heap bytes': heap, 'buffer bytes': buffers, bytes: heap + buffers, 'untouched reserve': untouched }
}

function gauge(id: string, what: string, workload: Resizable): Gauge {
  return {
    id,
    title: `The memory of one more ${what}, among ${counted(COUNTS[0])} to ${counted(COUNTS.at(-1)!)}`,
    async read(venue) {
      const figures: Reading['figures'] = {}
      for (const contender of contendersOf(workload).filter(({ role }) => role !== 'fast path')) {
        figures[contender.id] = await bytesOfASprite(venue, workload, contender)
      }
      const value = figures.wasm.bytes / figures.pixi.bytes
      return { figures, targets: [{ goal: 'at most 0.5x the bytes of pixi', value, met: value <= 0.5 }] }
    },
  }
}

export const memoryGauges = [
  gauge('memory-scripted', 'scripted sprite in view', crowds[0]),
  gauge('memory-still', 'plain sprite in a world of forty screens', stills[0]),
]
