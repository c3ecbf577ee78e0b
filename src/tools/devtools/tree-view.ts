import { clamp } from '../../core/math/index.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import type { SceneTree } from '../../core/scene/tree/scene-tree.ts'
import { element, formatCount, setText } from './dom.ts'
import { type Row, TreeRows } from './tree-rows.ts'

const ROW_HEIGHT = 20
const INDENT = 12
const DEEPEST_INDENT = 14
/** Browsers cut off an element at some tens of millions of pixels, so a longer list scrolls faster instead. */
const TALLEST_LIST = 8_000_000

/** The node that the tools are about. */
export interface Selection {
  selected: Node | null
}

/** The live tree. It has elements only for the rows in sight. */
export class TreeView {
  readonly element: HTMLElement
  readonly #rows: TreeRows
  readonly #selection: Selection
  readonly #search = element('input', { type: 'search', placeholder: 'Find by name or class', spellcheck: false })
  readonly #count = element('span', { className: 'dim' })
  readonly #lines = element('div', { className: 'lines' })
  readonly #extent = element('div', {}, this.#lines)
  readonly #list = element('div', { className: 'list', role: 'tree', ariaLabel: 'Nodes', tabIndex: -1 }, this.#extent)
  readonly #tree: SceneTree
  #shown: Row[] = []
  #total = 0

  constructor(tree: SceneTree, selection: Selection) {
    this.#tree = tree
    this.#rows = new TreeRows(tree.root)
    this.#selection = selection
    const bar = element('div', { className: 'bar' }, this.#search, this.#count)
    this.element = element('section', { className: 'tree' }, bar, this.#list)
    this.#list.onscroll = () => this.refresh()
    this.#list.onmousedown = (event) => this.#onPress(event)
    this.#search.onkeydown = (event) => this.#onKey(event)
    this.#search.oninput = () => {
      this.#rows.search = this.#search.value.trim()
      this.#list.scrollTop = 0
      this.refresh()
      if (this.#rows.search === '' && selection.selected) this.reveal(selection.selected)
    }
  }

  open(node: Node): void {
    this.#rows.setOpen(node, true)
  }

  /** Opens the branches above a node, and scrolls to it. */
  reveal(node: Node): void {
    for (let above = node.parent; above; above = above.parent) this.open(above)
    this.refresh()
    const index = this.#rows.indexOf(node)
    const first = this.#firstIndex()
    if (index < 0) return
    this.#list.scrollTop = clamp(first, index - this.#rowsInSight() + 1, index) * this.#pixelsPerRow()
    this.refresh()
  }

  refresh(): void {
    const inSight = this.#rowsInSight()
    const first = this.#firstIndex()
    const { rows, total } = this.#rows.slice(first, inSight)
    this.#shown = rows
    this.#total = total
    const scrollRange = Math.max(0, total - inSight) * this.#pixelsPerRow()
    this.#extent.style.height = `${scrollRange + this.#list.clientHeight}px`
    // The list has shrunk under the view, and the browser has just scrolled up to match.
    if (first > Math.max(0, total - inSight)) return this.refresh()

    const lines = this.#lines.children
    while (lines.length > rows.length) lines[rows.length].remove()
    rows.forEach((row, index) => this.#fill((lines[index] as HTMLElement) ?? this.#addLine(), row))
    const found = `${formatCount(total)} found`
    setText(this.#count, this.#rows.search ? found : `${formatCount(this.#tree.nodeCount)} nodes`)
  }

  #rowsInSight(): number {
    return Math.max(1, Math.floor(this.#list.clientHeight / ROW_HEIGHT))
  }

  #pixelsPerRow(): number {
    return Math.min(ROW_HEIGHT, Math.floor(TALLEST_LIST / this.#total))
  }

  #firstIndex(): number {
    const index = Math.round(this.#list.scrollTop / this.#pixelsPerRow())
    return clamp(index, 0, Math.max(0, this.#total - this.#rowsInSight()))
  }

  #addLine(): HTMLElement {
    const parts = ['twisty', 'name', 'type', 'dim'].map((className) => element('span', { className }))
    const line = this.#lines.appendChild(element('div', { className: 'line', role: 'treeitem' }, ...parts))
    line.style.height = `${ROW_HEIGHT}px`
    return line
  }

  #fill(line: HTMLElement, { node, depth }: Row): void {
    const [, name, type, count] = line.children
    const { childCount } = node
    line.style.paddingLeft = `${Math.min(depth, DEEPEST_INDENT) * INDENT + 4}px`
    line.ariaLevel = String(depth + 1)
    line.ariaSelected = String(node === this.#selection.selected)
    line.ariaExpanded = childCount > 0 && !this.#rows.search ? String(this.#rows.isOpen(node)) : null
    line.classList.toggle('faded', 'isVisibleInTree' in node && !node.isVisibleInTree)
    setText(name, node.name)
    setText(type, node.name.includes(node.constructor.name) ? '' : node.constructor.name)
    setText(count, childCount > 0 ? formatCount(childCount) : '')
  }

  #onPress(event: MouseEvent): void {
    // The search field takes the list's keys, and so keeps them from the game.
    event.preventDefault()
    this.#search.focus()
    const target = event.target as Element
    const node = this.#shown[[...this.#lines.children].indexOf(target.closest('.line')!)]?.node
    if (!node?.isInsideTree) return
    if (target.matches('.twisty') || event.detail === 2) this.#rows.setOpen(node, !this.#rows.isOpen(node))
    else this.#selection.selected = node
    this.refresh()
  }

  #onKey(event: KeyboardEvent): void {
    const node = this.#selection.selected
    const page = this.#rowsInSight()
    const move = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page }[event.key]
    if (move) {
      const index = clamp(node ? this.#rows.indexOf(node) + move : 0, 0, Math.max(0, this.#total - 1))
      this.#selection.selected = this.#rows.slice(index, 1).rows[0]?.node ?? node
    } else if (!node || this.#search.value !== '') return
    else if (event.key === 'ArrowRight') this.open(node)
    else if (event.key !== 'ArrowLeft') return
    else if (node.childCount > 0 && this.#rows.isOpen(node)) this.#rows.setOpen(node, false)
    else this.#selection.selected = node.parent ?? node
    event.preventDefault()
    this.refresh()
  }
}
