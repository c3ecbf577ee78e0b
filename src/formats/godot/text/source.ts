import { EngineError } from '../../../core/errors.ts'
import type { LeftOut } from '../../packed/left-out.ts'

declare module '../../../core/errors.ts' {
  interface ErrorCodes {
    /** A Godot file is malformed, or past a limit. The message gives the file, the line and the cause. */
    INVALID_GODOT_FILE: true
  }
}

/** One Godot file, and what has been left out of it. */
export class Source {
  readonly path: string
  /** The scenes and resource files that it refers to. */
  readonly needs = new Set<Source>()
  readonly #leftOut = new Map<string, Required<LeftOut>>()

  constructor(path: string) {
    this.path = path
  }

  omit(line: number, message: string): void {
    const key = `${line} ${message}`
    if (!this.#leftOut.has(key)) this.#leftOut.set(key, Object.freeze({ file: this.path, line, message }))
  }

  /** Its own by line, and then those of the files that it needs. */
  get leftOut(): LeftOut[] {
    const sources = new Set<Source>([this])
    for (const source of sources) for (const need of source.needs) sources.add(need)
    return [...sources].flatMap((source) => [...source.#leftOut.values()].sort((a, b) => a.line - b.line))
  }
}

export interface Place {
  readonly source: Source
  readonly line: number
}

export function malformed({ source, line }: Place, problem: string, cause?: unknown): EngineError {
  return new EngineError('INVALID_GODOT_FILE', `${source.path}, line ${line}: ${problem}`, { cause })
}

export function omit({ source, line }: Place, message: string): void {
  source.omit(line, message)
}

/** Godot allows values that the engine refuses, such as a polygon whose edges cross. Those are left out. */
export function attempt<T>(place: Place, what: string, make: () => T): T | undefined {
  try {
    return make()
  } catch (error) {
    if (!(error instanceof EngineError) || error.code === 'INVALID_GODOT_FILE') throw error
    omit(place, `${what} is left out. ${error.message}`)
    return undefined
  }
}

/** A name from a file, short enough for a message. */
export function quote(name: string): string {
  return JSON.stringify(name.length > 100 ? `${name.slice(0, 100)}…` : name)
}
