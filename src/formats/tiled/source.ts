import { type GenericSchema, getDotPath, type InferOutput, safeParse } from 'valibot'
import { reasonOf } from '../../core/errors.ts'
import type { AssetFile } from '../../resources/assets/format.ts'
import { LOADER } from '../../resources/assets/loader.ts'
import { resolvePath } from '../../resources/assets/paths.ts'
import type { LeftOut } from '../packed/left-out.ts'
import { readJson } from './json.ts'
import { readXml } from './xml.ts'

/** Something in a file. */
export interface Located {
  readonly line?: number
}

/** An error that says where it is already. */
class LocatedError extends Error {}

/** One of the files that make up a map: the map itself, a tile set or a template. */
export class TiledSource {
  readonly file: AssetFile
  readonly url: URL
  readonly name: string
  /** The whole map's, by their text. */
  readonly leftOut: Map<string, LeftOut>

  constructor(file: AssetFile, url = file.url, leftOut = new Map<string, LeftOut>()) {
    this.file = file
    this.url = url
    this.name = file.tree.get(LOADER).cache.files.nameOf(url)
    this.leftOut = leftOut
  }

  /** The file at a path that this one gives. */
  follow(path: string): TiledSource {
    return new TiledSource(this.file, resolvePath(path, this.url), this.leftOut)
  }

  async read<Schema extends GenericSchema>(what: string, schema: Schema): Promise<InferOutput<Schema>> {
    const text = await this.file.text(this.url.href)
    const data = this.at({}, what, () => (/^\s*</.test(text) ? readXml(text) : readJson(text)))
    return this.check(what, schema, data)
  }

  check<Schema extends GenericSchema>(
    what: string,
    schema: Schema,
    data: unknown,
    place?: Located,
  ): InferOutput<Schema> {
    const result = safeParse(schema, data, { abortEarly: true })
    if (result.success) return result.output
    const [issue] = result.issues
    const lines = (issue.path ?? []).map(({ input }) => (input as Located | null)?.line)
    const line = lines.filter((number) => typeof number === 'number').at(-1) ?? place?.line
    const field = getDotPath(issue)
    throw this.error({ line }, field ? `${what}, field "${field}"` : what, `${issue.message.slice(0, 200)}.`)
  }

  /** Runs `work`, and adds the file, the line and `what` to its error. */
  at<T>(place: Located, what: string, work: () => T): T {
    try {
      return work()
    } catch (cause) {
      if (cause instanceof LocatedError) throw cause
      const reason = /call stack|too much recursion/i.test(reasonOf(cause))
        ? 'It is nested too deeply.'
        : reasonOf(cause)
      throw this.error(place, what, reason.split('\n')[0])
    }
  }

  error({ line }: Located, what: string, reason: string): Error {
    return new LocatedError(`In ${this.name}${line ? `:${line}` : ''}, ${what}: ${reason}`)
  }

  /** Notes a feature that only changes how the map looks, and that the engine lacks. */
  leaveOut({ line }: Located, message: string): void {
    this.leftOut.set(`${this.name}:${line}:${message}`, { file: this.name, line, message })
  }
}
