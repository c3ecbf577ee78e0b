export type { ColumnType, ColumnTypes, Job, JobData, JobOptions, JobWorker } from './job.ts'
export { defineJob } from './define-job.ts'
export { WorkerGroup, type WorkerGroupOptions } from './worker-group.ts'
