import { EngineError } from '../../core/errors.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** A PixiJS object was made by another copy of `pixi.js` than the one that the engine draws with. */
    SECOND_PIXI_COPY: true
  }
}

/**
 * Throws if a value has a member that marks a class of Pixi's, and yet is not of that class. Each copy numbers its own
 * textures and programs and lists its own render pipes, so one copy's renderer would mix up another's objects.
 */
export function refuseSecondCopy(value: unknown, type: abstract new (...args: never) => object, mark: string): void {
  if (value instanceof type || !(mark in Object(value))) return
  const remedy =
    "Run `npm ls pixi.js` to find it, and have the bundler use one: the Vite plugin does, as does an alias for 'pixi.js'."
  throw new EngineError('SECOND_PIXI_COPY', `This object comes from a second copy of PixiJS. ${remedy}`)
}
