import type { NodeTime } from '../scene/frame/time-service.ts'
import { schedule } from './scheduler.ts'
import { Tween } from './tween.ts'
import { startWait } from './waits.ts'

export const nodeTime: NodeTime = {
  createTween: (owner, options = {}) => schedule(new Tween(null, owner, options), owner, options.physics ?? false),
  wait: (owner, what) =>
    startWait(owner, typeof what === 'number' ? schedule(new Tween(null, owner, {}).wait(what), owner, false) : what),
}
