import { invalid } from '../../core/checks.ts'
import { alive } from '../../core/scene/nodes/record.ts'
import type { Control } from '../controls/control.ts'
import { BOX } from '../symbols.ts'

/** Has a control measured, arranged and drawn again, before its rectangle is next read or shown. */
export function queueLayout(control: Control): void {
  const box = control?.[BOX]
  if (!box) throw invalid('The control', 'a Control', control)
  alive(box.record)
  box.remeasure()
}
