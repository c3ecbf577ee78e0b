import { checkNumber, invalid } from '../../core/checks.ts'
import { checkVector } from '../../core/math/check-vector.ts'
import { Vector2, type Vector2Like } from '../../core/math/index.ts'
import type { AnimationParameters } from './definition.ts'
import { lookUp, readTable } from './names.ts'

// A parameter's numbers. The first is its value, 0 or 1 for a boolean, and a vector's length.
export const X = 1
export const Y = 2
/** The direction that a vector had when it was last not zero, as a unit vector. */
export const HEADING_X = 3
export const HEADING_Y = 4
/** The side from which it turned to that: 1 for the clockwise one, or -1. */
export const LEAN = 5
const VECTOR_WORDS = 6

/** In radians. Less is rounding, and no turn. */
const LEAST_TURN = 1e-4
const OWNER = Symbol('owner')

type ParameterKind = 'number' | 'boolean' | 'vector'
type View = Record<string, unknown> & { readonly [OWNER]: ParameterStore }

export interface Parameter {
  readonly name: string
  readonly kind: ParameterKind
  readonly index: number
  /** Where its numbers start in a store. */
  readonly at: number
  readonly first: unknown
}

/** A graph's parameters. */
export class ParameterLayout {
  readonly byName: ReadonlyMap<string, Parameter>
  /** All of a graph's trees share these accessors, and so one shape. */
  readonly accessors: PropertyDescriptorMap
  words = 0

  constructor(parameters: AnimationParameters) {
    this.byName = readTable('parameters', parameters, (first, name, index): Parameter => {
      const kind = typeof first === 'number' ? 'number' : typeof first === 'boolean' ? 'boolean' : 'vector'
      if (kind === 'vector' && typeof first !== 'object')
        throw invalid(`The parameter "${name}"`, 'a number, a boolean or a vector', first)
      const at = this.words
      this.words += kind === 'vector' ? VECTOR_WORDS : 1
      return { name, kind, index, at, first }
    })
    this.accessors = Object.fromEntries([...this.byName].map(([name, parameter]) => [name, accessorOf(parameter)]))
  }

  /** Throws unless there is one of this name and kind. */
  find(name: string, ...kinds: ParameterKind[]): Parameter {
    const parameter = lookUp('parameter', this.byName, name)
    if (kinds.length === 0 || kinds.includes(parameter.kind)) return parameter
    throw invalid(`For this use, the parameter "${name}"`, `a ${kinds.join(' or a ')}`, parameter.first)
  }
}

function accessorOf(parameter: Parameter): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: View) {
      return this[OWNER].get(parameter)
    },
    set(this: View, value: unknown) {
      this[OWNER].set(parameter, value)
    },
  }
}

export interface StoredParameters {
  readonly values: Readonly<Record<string, unknown>>
  readonly headings: Readonly<Record<string, readonly number[]>>
}

/** One tree's values. */
export class ParameterStore {
  readonly numbers: Float64Array
  /** What scripts read and write. */
  readonly view: Record<string, unknown>
  /** Rises with each change. */
  revision = 0
  readonly #layout: ParameterLayout
  /** Each is made when it is first read, so that setting one allocates nothing. */
  readonly #vectors: (Vector2 | null)[] = []

  constructor(layout: ParameterLayout) {
    this.#layout = layout
    this.numbers = new Float64Array(layout.words)
    this.view = Object.preventExtensions(Object.defineProperties({}, { [OWNER]: { value: this }, ...layout.accessors }))
    for (const parameter of layout.byName.values()) {
      if (parameter.kind === 'vector') this.numbers[parameter.at + HEADING_X] = 1
      this.set(parameter, parameter.first)
    }
  }

  get({ kind, index, at }: Parameter): unknown {
    const { numbers } = this
    if (kind === 'vector') return (this.#vectors[index] ??= new Vector2(numbers[at + X], numbers[at + Y]))
    return kind === 'number' ? numbers[at] : numbers[at] !== 0
  }

  set(parameter: Parameter, value: unknown): void {
    const { name, kind, at } = parameter
    if (kind === 'vector') return this.#setVector(parameter, value as Vector2Like)
    if (kind === 'boolean' && typeof value !== 'boolean') throw invalid(name, 'true or false', value)
    const number = kind === 'boolean' ? Number(value) : checkNumber(name, value as number)
    if (number !== this.numbers[at]) this.#touch()
    this.numbers[at] = number
  }

  get state(): StoredParameters {
    const vectors = [...this.#layout.byName.values()].filter(({ kind }) => kind === 'vector')
    const headings = vectors.map(
      ({ name, at }) => [name, [...this.numbers.subarray(at + HEADING_X, at + VECTOR_WORDS)]] as const,
    )
    return { values: { ...this.view }, headings: Object.fromEntries(headings) }
  }

  /** A saved game may be older than its graph, so names that only one of them has are passed over. */
  restore({ values, headings }: StoredParameters): void {
    for (const [name, parameter] of this.#layout.byName) {
      if (!Object.hasOwn(values, name)) continue
      this.set(parameter, values[name])
      if (parameter.kind !== 'vector') continue
      for (let word = HEADING_X; word < VECTOR_WORDS; word++)
        this.numbers[parameter.at + word] = checkNumber('A heading', headings[name][word - HEADING_X])
    }
    this.#touch()
  }

  #setVector({ name, index, at }: Parameter, vector: Vector2Like): void {
    const { numbers } = this
    if (!vector || !Number.isFinite(vector.x) || !Number.isFinite(vector.y)) checkVector(name, vector)
    const { x, y } = vector
    if (x === numbers[at + X] && y === numbers[at + Y]) return
    this.#touch()
    this.#vectors[index] = null
    numbers[at] = Math.sqrt(x * x + y * y)
    numbers[at + X] = x
    numbers[at + Y] = y
    if (numbers[at] === 0) return
    const headingX = x / numbers[at]
    const headingY = y / numbers[at]
    const back = headingX * numbers[at + HEADING_Y] - headingY * numbers[at + HEADING_X]
    if (Math.abs(back) > LEAST_TURN) numbers[at + LEAN] = Math.sign(back)
    numbers[at + HEADING_X] = headingX
    numbers[at + HEADING_Y] = headingY
  }

  #touch(): void {
    // It stays a small integer, however long the game runs.
    this.revision = (this.revision + 1) & 0x3fffffff
  }
}
