import { within } from '../../targets.ts'
import type { Start, Workload } from '../../workload.ts'
import type { OPERATIONS } from './ironbark.ts'

const TITLES: Record<keyof typeof OPERATIONS, string> = {
  add: 'Make and add each of 50,000 sprites',
  remove: 'Remove and add again each of 50,000 siblings',
  raise: 'Move each of 50,000 siblings to the end',
  reparent: 'Reparent each of 50,000 siblings',
  children: 'Read each of 50,000 children by index',
  path: 'Find each of 50,000 siblings by path',
  group: 'Have 50,000 nodes join a group, be called and leave',
  signal: 'Connect 50,000 listeners, emit and disconnect',
  priority: 'Change the priority of each of 50,000 scripts',
  z: 'Change the zIndex of each of 50,000 sprites',
  pause: 'Pause and resume 50,000 scripts',
  global: 'Write x and read globalPosition on each of 50,000 sprites',
}

export default (Object.keys(TITLES) as (keyof typeof TITLES)[]).map((name): Workload => {
  const start =
    (count: number): Start =>
    async (setting) =>
      (await import('./ironbark.ts')).operation(setting, name, count)
  return {
    id: `operation-${name}`,
    title: `${TITLES[name]}, then run a frame`,
    ironbark: start(50_000),
    ironbarkTenth: start(5_000),
    targets: [within(12, 'wasm-tenth')],
    checkRuns: 2,
    effort: 0.2,
  }
})
