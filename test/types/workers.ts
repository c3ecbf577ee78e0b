import { defineJob, type JobData, WorkerGroup } from 'ironbark'

const worker = () => new Worker('job.js')
const columns = { x: Float64Array, kind: Uint8Array }

const plain = defineJob({
  name: 'plain',
  worker,
  columns,
  // @ts-expect-error There is no such column.
  writes: ['y'],
  run({ columns: { x, kind } }) {
    x satisfies Float64Array
    // @ts-expect-error Each column has its own type.
    kind satisfies Float64Array
  },
})
const seeking = defineJob({
  name: 'seeking',
  worker,
  columns,
  run: (data: JobData<typeof columns, { goal: number }>) => data.columns.x.fill(data.params.goal),
})

new WorkerGroup({ job: plain, x: 5 })
new WorkerGroup({ job: seeking, jobParams: { goal: 1 } }).jobParams.goal satisfies number
// @ts-expect-error This job needs params.
new WorkerGroup({ job: seeking })
// @ts-expect-error They have the job's type.
new WorkerGroup({ job: seeking, jobParams: { goal: 'home' } })
