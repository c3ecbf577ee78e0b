// The kernel knows all extensions' drawers as one, so any number may be made. A quad's words are its slot and index.
import { checkFunction } from '../../core/checks.ts'
import { EngineError, reasonOf } from '../../core/errors.ts'
import { type NodeRecord, pathOf } from '../../core/scene/nodes/record.ts'
import { reportError } from '../../core/scene/scripts/script-calls.ts'
import { records } from '../../core/scene/tree/slot-table.ts'
import { type CustomRun, drawerId } from '../draw-lists/custom-draw.ts'
import { toDrawCall } from './draw-calls.ts'
import { contentsOf, type CustomContent, DRAW_RUN, DRAWER_ID, type DrawerRun, type QuadDrawer } from './drawer.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** A drawer threw, or made a draw call that cannot be drawn. `cause` holds why. The rest of the frame was drawn. */
    DRAWER_FAILED: true
  }
}

const recordAt = (run: CustomRun, quad: number): NodeRecord | null | undefined => records[run.word(quad, 0)]

/** Undefined if an earlier drawer has freed the node, or changed its quads. */
function contentAt(run: CustomRun, quad: number): CustomContent | undefined {
  const content = contentsOf.get(recordAt(run, quad)!)?.[run.word(quad, 1)]
  return content && 'drawer' in content ? content : undefined
}

function drawItems(run: CustomRun, first: number, drawer: QuadDrawer<never>, items: readonly unknown[]): void {
  const record = recordAt(run, first)!
  let isOpen = true
  try {
    drawer[DRAW_RUN]({
      items: items as never[],
      draw(call) {
        if (!isOpen)
          throw new EngineError('DRAWER_FAILED', 'A run was kept. Draw only while the drawer is being called.')
        if (run.draw(toDrawCall(call, first, items.length))) return
        throw new EngineError('INVALID_ARGUMENT', "Its shaders do not compile. The browser's console says why.")
      },
    })
  } catch (cause) {
    reportError(new EngineError('DRAWER_FAILED', `"${pathOf(record)}" was not drawn. ${reasonOf(cause)}`, { cause }))
  }
  isOpen = false
}

function drawCustomQuads(run: CustomRun): void {
  const end = run.first + run.count
  for (let first = run.first, next; first < end; first = next) {
    next = first + 1
    const content = contentAt(run, first)
    if (!content) continue
    const items = [content.data]
    for (; next < end; next++) {
      const other = contentAt(run, next)
      if (other?.drawer !== content.drawer) break
      items.push(other.data)
    }
    drawItems(run, first, content.drawer, items)
  }
}

/**
 * Makes a drawer, which answers each run of its quads with draw calls. It runs for each camera that sees them, never
 * headless, and should change no node. The calls are plain data, so nothing needs to be made again after a lost context.
 */
export function defineDrawer<Data = undefined>(draw: (run: DrawerRun<Data>) => void): QuadDrawer<Data> {
  return { [DRAW_RUN]: checkFunction('A drawer', draw), [DRAWER_ID]: drawerId(drawCustomQuads) }
}
