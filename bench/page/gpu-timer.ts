const TIME_ELAPSED = 0x88bf
const { QUERY_RESULT, QUERY_RESULT_AVAILABLE } = WebGL2RenderingContext

type Queries = Pick<
  WebGL2RenderingContext,
  'createQuery' | 'beginQuery' | 'endQuery' | 'getQueryParameter' | 'deleteQuery'
>

/** WebGL 1, which Phaser uses, has the same calls on an extension, under other names. */
function queriesOf(gl: WebGLRenderingContext | WebGL2RenderingContext): Queries | null {
  if (gl instanceof WebGL2RenderingContext) return gl.getExtension('EXT_disjoint_timer_query_webgl2') && gl
  const extension = gl.getExtension('EXT_disjoint_timer_query')
  return (
    extension && {
      createQuery: () => extension.createQueryEXT(),
      beginQuery: (target, query) => extension.beginQueryEXT(target, query),
      endQuery: (target) => extension.endQueryEXT(target),
      getQueryParameter: (query, name) => extension.getQueryObjectEXT(query, name),
      deleteQuery: (query) => extension.deleteQueryEXT(query),
    }
  )
}

/** Times commands by the GPU's own clock. Where the driver has none, it times nothing. */
export class GpuTimer {
  readonly #queries: Queries | null
  readonly #pending: WebGLQuery[] = []

  constructor(gl: WebGLRenderingContext | WebGL2RenderingContext) {
    this.#queries = queriesOf(gl)
  }

  begin(): void {
    if (!this.#queries) return
    this.#pending.push(this.#queries.createQuery())
    this.#queries.beginQuery(TIME_ELAPSED, this.#pending.at(-1)!)
  }

  end(): void {
    this.#queries?.endQuery(TIME_ELAPSED)
  }

  /** The milliseconds of the stretches whose results have come in since the last call. */
  collect(): number[] {
    const times: number[] = []
    while (this.#pending.length > 0 && this.#queries!.getQueryParameter(this.#pending[0], QUERY_RESULT_AVAILABLE)) {
      const query = this.#pending.shift()!
      times.push(this.#queries!.getQueryParameter(query, QUERY_RESULT) / 1e6)
      this.#queries!.deleteQuery(query)
    }
    return times
  }
}
