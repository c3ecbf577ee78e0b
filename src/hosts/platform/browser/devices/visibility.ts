import type { InputPort } from '../../../../services/input/devices.ts'
import { listen } from './listen.ts'

/** Whether the tab shows. It comes as input so that a recording has it. */
export function visibility(port: InputPort): void {
  listen(port, document, 'visibilitychange', () => port.emit({ type: document.hidden ? 'pageHidden' : 'pageShown' }))
}
