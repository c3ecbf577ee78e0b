import type { InputPort } from '../../../../services/input/devices.ts'

type Events = WindowEventMap & DocumentEventMap

/** Listens until the game stops. The listener may prevent the browser's action. */
export function listen<Type extends keyof Events>(
  port: InputPort,
  target: EventTarget,
  type: Type,
  listener: (event: Events[Type]) => void,
): void {
  // In the capture phase, so that no element can keep a release from the game.
  target.addEventListener(type, listener as EventListener, { capture: true, passive: false })
  port.onStop(() => target.removeEventListener(type, listener as EventListener, true))
}

/** Calls `letGo` when the page may stop hearing of releases, so that nothing stays held. */
export function onInterrupted(port: InputPort, letGo: () => void): void {
  listen(port, window, 'blur', ({ target }) => target === window && letGo())
  // A phone that switches apps may send no blur.
  listen(port, document, 'visibilitychange', () => document.hidden && letGo())
  listen(port, window, 'pagehide', letGo)
}
