// The controls that show and change one property, for each kind of value.
import { invalid } from '../../core/checks.ts'
import { Color, Vector2 } from '../../core/math/index.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import { button, element, setText } from './dom.ts'
import { describe, type EditorKind, formatNumber } from './properties.ts'

/** An editor's link to its property. */
export interface Binding<T> {
  readonly name: string
  readonly choices: readonly string[]
  read(): T
  /** Assigns what `parse` returns, or shows why that failed. Returns whether it was assigned. */
  write(parse: () => T): boolean
  /** Takes away the error of a write that failed. */
  dismissError(): void
  select(node: Node): void
}

export interface Editor<T> {
  readonly elements: readonly HTMLElement[]
  show(value: T): void
}

/** A text field that follows the value, except while it has the focus. Enter applies it, and Escape takes it back. */
function field<T>(
  binding: Binding<T>,
  label: string,
  format: (value: T) => string,
  parse: (text: string) => T,
  tag: 'input' | 'textarea' = 'input',
): Editor<T> {
  const input = element(tag, { ariaLabel: label, spellcheck: false })
  let shown = ''
  const reset = (value: T): string => (input.value = shown = format(value))
  const apply = (): void => {
    if (input.value !== shown && binding.write(() => parse(input.value))) shown = input.value
  }
  input.onblur = apply
  input.onkeydown = (event) => {
    if (event.key === 'Escape') {
      input.value = shown
      binding.dismissError()
    }
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return
    event.preventDefault()
    apply()
  }
  return { elements: [input], show: (value) => input.matches(':focus') || reset(value) }
}

function parseNumber(name: string, text: string): number {
  if (text.trim() === '' || Number.isNaN(Number(text))) throw invalid(name, 'a number', text)
  return Number(text)
}

function together<T>(...editors: Editor<T>[]): Editor<T> {
  return {
    elements: editors.flatMap(({ elements }) => elements),
    show: (value) => editors.forEach((editor) => editor.show(value)),
  }
}

/** The other component is read afresh, so that it is not rounded to what its field shows. */
function component(binding: Binding<Vector2>, axis: 'x' | 'y'): Editor<Vector2> {
  const label = `${binding.name}.${axis}`
  const parse = (text: string): Vector2 => {
    const { x, y } = binding.read()
    const typed = parseNumber(label, text)
    return axis === 'x' ? new Vector2(typed, y) : new Vector2(x, typed)
  }
  return field(binding, label, (vector) => formatNumber(vector[axis]), parse)
}

function checkbox(binding: Binding<boolean>): Editor<boolean> {
  const input = element('input', { type: 'checkbox', ariaLabel: binding.name })
  input.onchange = () => binding.write(() => input.checked)
  return { elements: [input], show: (value) => (input.checked = value) }
}

function menu(binding: Binding<string>): Editor<string> {
  const options = binding.choices.map((choice) => element('option', { value: choice }, choice))
  const input = element('select', { ariaLabel: binding.name }, ...options)
  input.onchange = () => binding.write(() => input.value)
  return { elements: [input], show: (value) => input.matches(':focus') || (input.value = value) }
}

function swatch(binding: Binding<Color>): Editor<Color> {
  const input = element('input', { type: 'color', ariaLabel: `Choose ${binding.name}` })
  input.oninput = () => binding.write(() => Color.from(input.value).withAlpha(binding.read().a))
  return { elements: [input], show: (color) => (input.value = color.toCss().slice(0, 7)) }
}

function link(binding: Binding<Node>): Editor<Node> {
  const input = button('', 'Select this node', () => binding.select(binding.read()))
  input.className = 'link'
  return { elements: [input], show: (node) => (input.value = describe(node)) }
}

function note(): Editor<unknown> {
  const text = element('span', { className: 'dim' })
  return { elements: [text], show: (value) => setText(text, value instanceof Error ? value.message : describe(value)) }
}

const formatColor = (color: Color): string => color.toCss()
const parseColor = (text: string): Color => Color.from(text.trim())

const EDITORS = {
  number: (to: Binding<number>) => field(to, to.name, formatNumber, (text) => parseNumber(to.name, text)),
  boolean: checkbox,
  choice: menu,
  // An <input> would drop the text's line breaks.
  string: (to: Binding<string>) => field(to, to.name, String, String, 'textarea'),
  vector: (to: Binding<Vector2>) => together(component(to, 'x'), component(to, 'y')),
  color: (to: Binding<Color>) => together(swatch(to), field(to, to.name, formatColor, parseColor)),
  node: link,
  other: note,
}

export function createEditor(kind: EditorKind, binding: Binding<unknown>): Editor<unknown> {
  return EDITORS[kind](binding as Binding<never>) as Editor<unknown>
}
