import { Token } from '../scene/services.ts'

/** The loop of a game that runs by itself. */
export interface FrameLoop {
  /** Runs no frames until `resume` is given the same reason. The time in between is not made up. */
  pause(reason: string): void
  resume(reason: string): void
}

export const FRAME_LOOP: Token<FrameLoop> = /* @__PURE__ */ new Token('frame loop')
