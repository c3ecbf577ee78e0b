import { counted, growing, resizable } from '../../sizes.ts'
import type { OPERATIONS } from './ironbark.ts'

/** N stands for the size. */
const TITLES: Record<keyof typeof OPERATIONS, string> = {
  add: 'Make and add each of N sprites',
  remove: 'Remove and add again each of N siblings',
  raise: 'Move each of N siblings to the end',
  middle: 'Move one in fifty of N siblings to the middle',
  reparent: 'Reparent each of N siblings',
  child: 'Read each of N children by index',
  children: 'Edit N children and loop over them, ten times',
  index: 'Read the index of one in fifty of N siblings',
  path: 'Find each of N siblings by path',
  group: 'Have N nodes join a group, be called and leave',
  query: 'Have N nodes join a group, each query it, and leave',
  first: 'Have N nodes join a group, and one in 500 find its first and take that out',
  signal: 'Connect N listeners, emit and disconnect',
  priority: 'Change the priority of each of N scripts',
  z: 'Change the zIndex of each of N sprites',
  pause: 'Pause and resume N scripts',
  global: 'Write x and read globalPosition on each of N sprites',
}

const BRIEF = { checkRuns: 2, effort: 0.2 }

export default [
  ...(Object.keys(TITLES) as (keyof typeof TITLES)[]).map((name) =>
    resizable(50_000, (size) => ({
      id: `operation-${name}`,
      title: `${TITLES[name].replace('N', counted(size))}, then run a frame`,
      ...growing(size, async (setting, count) => (await import('./ironbark.ts')).operation(setting, name, count)),
      ...BRIEF,
    })),
  ),
  resizable(50_000, (size) => ({
    id: 'operation-scene',
    title: `Change from one scene of ${counted(size)} scripted sprites to another`,
    ...growing(size, async (setting, count) => (await import('./ironbark.ts')).sceneChange(setting, count)),
    ...BRIEF,
  })),
]
