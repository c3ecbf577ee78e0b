import { reasonOf } from '../../core/errors.ts'
import type { Property } from '../../core/properties/table.ts'
import { assignProperty } from '../../core/properties/values.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import { element, setText } from './dom.ts'
import { createEditor, type Editor } from './editors.ts'
import { type EditorKind, editorKindOf, listProperties } from './properties.ts'
import type { Selection } from './tree-view.ts'

/** The selected node's properties, live and editable. */
export class Inspector {
  readonly #path = element('div', { className: 'path' })
  readonly #error = element('div', { className: 'error', role: 'alert' })
  readonly #fields = element('div', { className: 'fields' })
  readonly element: HTMLElement = element('section', { className: 'inspector' }, this.#path, this.#error, this.#fields)
  readonly #selection: Selection
  #node: Node | null = null
  #updates: (() => void)[] = []

  constructor(selection: Selection) {
    this.#selection = selection
  }

  refresh(): void {
    const node = this.#selection.selected
    if (node !== this.#node) this.#build(node)
    const groups = node?.getGroups().join(', ')
    setText(this.#path, node ? node.path + (groups ? `  (${groups})` : '') : 'Select a node, or pick one in the game.')
    for (const update of this.#updates) update()
  }

  #build(node: Node | null): void {
    // What has been typed goes to the node that it was meant for.
    this.#fields.querySelector<HTMLElement>(':focus')?.blur()
    this.#node = node
    this.#updates = []
    this.#error.replaceChildren()
    this.#fields.replaceChildren()
    for (const [className, properties] of node ? listProperties(node) : []) {
      this.#fields.append(element('h3', {}, className))
      for (const property of properties) this.#addField(node!, property)
    }
  }

  #addField(node: Node, property: Property): void {
    const { key: name, choices = [] } = property
    const cell = element('div', { className: 'value' })
    this.#fields.append(element('span', { className: 'key', title: name }, name), cell)
    const read = (): unknown => {
      try {
        return property.read!.call(node)
      } catch (error) {
        return error
      }
    }
    const dismissError = (): void => this.#error.replaceChildren()
    const write = (parse: () => unknown): boolean => {
      try {
        if (node.isInsideTree) assignProperty(property, node, parse())
        dismissError()
        return true
      } catch (error) {
        setText(this.#error, reasonOf(error))
        return false
      }
    }
    const select = (other: Node): Node => (this.#selection.selected = other)

    let kind: EditorKind | undefined
    let editor: Editor<unknown>
    this.#updates.push(() => {
      const value = read()
      if (kind !== editorKindOf(property, value)) {
        editor = createEditor((kind = editorKindOf(property, value)), {
          name,
          choices,
          read,
          write,
          dismissError,
          select,
        })
        cell.replaceChildren(...editor.elements)
      }
      editor.show(value)
    })
  }
}
