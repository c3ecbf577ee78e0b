import { counted, growing, resizable } from '../../sizes.ts'
import type { Workload } from '../../workload.ts'
import type { Act, Shape } from './ironbark.ts'

const SHAPES: Record<Shape, string> = {
  wide: 'as siblings',
  deep: 'in long chains',
  bushy: 'with four children to a parent',
}
const ACTS: Record<Act, string> = { build: 'Build', frame: 'Move', free: 'Free' }

const workload = (shape: Shape, act: Act): Workload =>
  resizable(50_000, (size) => ({
    id: `growth-${shape}-${act}`,
    title: `${ACTS[act]} ${counted(size)} scripted sprites ${SHAPES[shape]}, and draw`,
    ...growing(size, async (setting, count) => (await import('./ironbark.ts')).tree(setting, shape, act, count)),
    checkRuns: 2,
    effort: 0.3,
  }))

export default [
  ...(Object.keys(SHAPES) as Shape[]).flatMap((shape) =>
    (Object.keys(ACTS) as Act[]).map((act) => workload(shape, act)),
  ),
  {
    id: 'million',
    title: 'A million scripted sprites, all in view',
    ...growing(1_000_000, async (setting, count) => (await import('../crowd/ironbark.ts')).sprites(setting, { count })),
    checkRuns: 3,
    effort: 0.9,
  },
] satisfies Workload[]
