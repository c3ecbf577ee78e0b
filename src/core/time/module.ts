import type { Module } from '../modules/module.ts'
import { provideNodeTime } from '../scene/frame/time-service.ts'
import { nodeTime } from './node-time.ts'
import { Scheduler, TIME } from './scheduler.ts'

export function timeModule(): Module {
  return {
    name: 'time',
    start: {
      servers(context) {
        provideNodeTime(nodeTime)
        const scheduler = new Scheduler(context.tree)
        context.provide(TIME, scheduler)
        context.onFrame('physicsTimers', (dt) => scheduler.advance(true, dt))
        context.onFrame('timers', (dt) => scheduler.advance(false, dt))
        context.onFrame('beforeDraw', () => scheduler.endFrame())
        context.onStop(() => scheduler.stop())
      },
    },
  }
}
