import { Scanner } from './scanner.ts'
import { malformed, type Place, quote, type Source } from './source.ts'
import { Construct, type Property, Section, type Value } from './values.ts'

const MOST_NESTING = 100
const NUMBER = /-?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?/iy
const WORD = /-?[a-z_]\w*/iy
const NAME = /[^\s=[\]]+/y
const KEY = /[^=\n]+/y
const WORDS = new Map<string, Value>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['nil', null],
  ['inf', Infinity],
  ['-inf', -Infinity],
  ['inf_neg', -Infinity],
  ['nan', NaN],
])
/** The tag that declares what each kind of reference names. */
const REFERENCES = new Map([
  ['ExtResource', 'ext_resource'],
  ['SubResource', 'sub_resource'],
])

/** Reads the syntax that scenes, resources and projects share. What stands above the first tag has the tag `''`. */
export function parseSections(text: string, source: Source, onHeading?: (section: Section) => void): Section[] {
  return new Parser(new Scanner(text, source)).sections(onHeading)
}

class Parser {
  readonly #scanner: Scanner
  /** A resource joins only once it is complete, so references cannot form a circle. */
  readonly #resources = new Map<string, Section>()
  #nesting = 0

  constructor(scanner: Scanner) {
    this.#scanner = scanner
  }

  sections(onHeading?: (section: Section) => void): Section[] {
    const scanner = this.#scanner
    const sections: Section[] = []
    while (scanner.peek() !== '') {
      const section = scanner.peek() === '[' ? this.#heading() : new Section('', scanner.place)
      onHeading?.(section)
      while (scanner.peek() !== '[' && scanner.peek() !== '') this.#assignment(section.properties, KEY)
      const id = section.attributes.get('id')?.value
      if (typeof id === 'string' || typeof id === 'number') this.#resources.set(`${section.tag} ${id}`, section)
      sections.push(section)
    }
    return sections
  }

  #heading(): Section {
    const scanner = this.#scanner
    const { place } = scanner
    scanner.expect('[')
    const section = new Section(this.#name(NAME), place)
    while (!scanner.take(']')) this.#assignment(section.attributes, NAME)
    return section
  }

  #name(pattern: RegExp): string {
    const name = this.#scanner.peek() === '"' ? this.#scanner.string() : this.#scanner.match(pattern)?.trimEnd()
    if (name === undefined) throw this.#scanner.unexpected('a name')
    return name
  }

  #assignment(into: Map<string, Property>, keyPattern: RegExp): void {
    const { place } = this.#scanner
    const key = this.#name(keyPattern)
    if (!this.#scanner.take('=')) throw malformed(place, `Expected "=" after ${quote(key)}.`)
    into.set(key, { source: place.source, line: place.line, value: this.#value() })
  }

  #value(): Value {
    const scanner = this.#scanner
    const number = scanner.match(NUMBER)
    if (number !== undefined) return Number(number)
    if (scanner.peek() === '"' || scanner.take('&')) return scanner.string()
    if (scanner.take('^')) return new Construct('NodePath', [scanner.string()])
    if (scanner.take('[')) return this.#list(']', () => this.#value())
    if (scanner.take('{')) return new Map(this.#list('}', () => this.#pair(this.#value(), () => this.#value())))
    const { place } = scanner
    const word = scanner.match(WORD)
    if (word === undefined) throw scanner.unexpected('a value')
    return WORDS.has(word) ? WORDS.get(word)! : this.#call(word, place)
  }

  #call(type: string, place: Place): Value {
    const scanner = this.#scanner
    const isTyped = (type === 'Array' || type === 'Dictionary') && scanner.take('[')
    if (isTyped) this.#list(']', () => this.#elementType())
    if (!scanner.take('(')) throw malformed(place, `${quote(type)} is not a value.`)
    if (type === 'Object') return this.#object(place)
    const args = this.#list(')', () => this.#value())
    if (isTyped) return args[0] ?? null
    const tag = REFERENCES.get(type)
    if (!tag) return new Construct(type, args)
    const id = typeof args[0] === 'string' || typeof args[0] === 'number' ? String(args[0]) : ''
    const resource = this.#resources.get(`${tag} ${id}`)
    if (!resource) throw malformed(place, `No ${tag} above this line has the id ${quote(id)}.`)
    return resource
  }

  /** A class's name, or a reference to its script. */
  #elementType(): void {
    this.#name(WORD)
    if (this.#scanner.take('(')) this.#list(')', () => this.#value())
  }

  /** A resource that is written in line, as `Object(InputEventKey, "keycode": 65)`. */
  #object(place: Place): Section {
    const object = new Section('sub_resource', place)
    object.attributes.set('type', { ...place, value: this.#name(WORD) })
    this.#scanner.take(',')
    const entry = (): [string, Property] =>
      this.#pair(this.#scanner.string(), () => ({ ...this.#scanner.place, value: this.#value() }))
    for (const [key, property] of this.#list(')', entry)) object.properties.set(key, property)
    return object
  }

  #pair<K, V>(key: K, value: () => V): [K, V] {
    this.#scanner.expect(':')
    return [key, value()]
  }

  #list<T>(close: string, item: () => T): T[] {
    const scanner = this.#scanner
    if (++this.#nesting > MOST_NESTING) throw malformed(scanner.place, `Values nest more than ${MOST_NESTING} deep.`)
    const items: T[] = []
    while (!scanner.take(close)) {
      items.push(item())
      if (!scanner.take(',') && scanner.peek() !== close) throw scanner.unexpected(`"," or "${close}"`)
    }
    this.#nesting--
    return items
  }
}
