import { defineJob, type JobData } from 'ironbark'

const columns = { x: Float64Array, speed: Float32Array }

export interface Mood {
  busyMs?: number
  throws?: boolean
}

/** Each member is drawn to the mean of all, so that one wrong or missed row shows in every other. */
function run({ columns: { x, speed }, count, dt, params }: JobData<typeof columns, Mood>): void {
  if (params.throws) throw new Error('No route.')
  const end = performance.now() + (params.busyMs ?? 0)
  while (performance.now() < end);
  const mean = x.reduce((sum, value) => sum + value) / count
  for (let i = 0; i < count; i++) {
    speed[i] += (mean - x[i]) * 40 * dt
    x[i] += speed[i] * dt
  }
}

export const springs = defineJob({
  name: 'springs',
  worker: () => new Worker(new URL('./workers-jobs.ts', import.meta.url), { type: 'module' }),
  columns,
  timeout: 1,
  run,
})

export const misplaced = defineJob({
  name: 'misplaced',
  worker: () => new Worker(URL.createObjectURL(new Blob(['throw new Error("Wrong module.")']))),
  columns,
  run,
})
