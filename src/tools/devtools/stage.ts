import type { Vector2 } from '../../core/math/index.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import type { SceneTree } from '../../core/scene/tree/scene-tree.ts'
import { element } from './dom.ts'
import { nodesDrawnAt, outlineOf } from './geometry.ts'
import type { Selection } from './tree-view.ts'

const SVG = 'http://www.w3.org/2000/svg'
const ORIGIN_ARM = 6

/** A sheet over the canvas. It shows outlines, and while picking it takes the pointer from the game. */
export class Stage {
  readonly element: HTMLElement = element('div', { className: 'stage' })
  readonly #picture = this.element.appendChild(document.createElementNS(SVG, 'svg'))
  readonly #hoverPath = this.#addPath('hovered')
  readonly #selectionPath = this.#addPath('selected')
  readonly #tree: SceneTree
  readonly #canvas: HTMLCanvasElement
  readonly #selection: Selection
  /** Where the pointer is while picking, in screen coordinates. */
  #pointer: Vector2 | null = null

  constructor(tree: SceneTree, canvas: HTMLCanvasElement, selection: Selection) {
    this.#tree = tree
    this.#canvas = canvas
    this.#selection = selection
    const locate = ({ offsetX, offsetY }: MouseEvent): Vector2 => tree.root.canvasToScreen({ x: offsetX, y: offsetY })
    this.element.onpointermove = (event) => (this.#pointer = locate(event))
    this.element.onpointerleave = () => (this.#pointer = null)
    this.element.onclick = (event) => (selection.selected = this.#candidateAt(locate(event)))
  }

  get isPicking(): boolean {
    return this.element.classList.contains('picking')
  }
  set isPicking(isPicking: boolean) {
    this.element.classList.toggle('picking', isPicking)
    this.#pointer = null
  }

  refresh(): void {
    this.#coverCanvas()
    this.#trace(this.#selectionPath, this.#selection.selected)
    this.#trace(this.#hoverPath, this.#pointer && this.#candidateAt(this.#pointer))
  }

  /** The topmost node, or the one behind the selected one, so that clicking again digs through a pile. */
  #candidateAt(point: Vector2): Node | null {
    const nodes = nodesDrawnAt(this.#tree, point)
    return nodes[nodes.indexOf(this.#selection.selected!) + 1] ?? nodes[0] ?? null
  }

  /** Takes the place of the canvas's content box, and any scale that CSS has given it. */
  #coverCanvas(): void {
    const canvas = this.#canvas
    const { x, y, width, height } = canvas.getBoundingClientRect()
    const { paddingLeft, paddingTop, paddingRight, paddingBottom } = getComputedStyle(canvas)
    const scale = `scale(${width / canvas.offsetWidth || 0}, ${height / canvas.offsetHeight || 0})`
    const inset = `translate(${canvas.clientLeft}px, ${canvas.clientTop}px) translate(${paddingLeft}, ${paddingTop})`
    Object.assign(this.element.style, {
      width: `calc(${canvas.clientWidth}px - ${paddingLeft} - ${paddingRight})`,
      height: `calc(${canvas.clientHeight}px - ${paddingTop} - ${paddingBottom})`,
      transform: `translate(${x}px, ${y}px) ${scale} ${inset}`,
    })
  }

  #addPath(className: string): SVGPathElement {
    const path = this.#picture.appendChild(document.createElementNS(SVG, 'path'))
    path.classList.add(className)
    return path
  }

  #trace(path: SVGPathElement, node: Node | null): void {
    const outline = node && outlineOf(node)
    if (!outline) return path.removeAttribute('d')
    const [origin, ...corners] = [outline.origin, ...outline.corners].map((point) => {
      const { x, y } = this.#tree.root.screenToCanvas(point)
      return `${x} ${y}`
    })
    const cross = `M${origin}m${-ORIGIN_ARM} 0h${ORIGIN_ARM * 2}M${origin}m0 ${-ORIGIN_ARM}v${ORIGIN_ARM * 2}`
    path.setAttribute('d', corners.length > 0 ? `M${corners.join('L')}Z${cross}` : cross)
  }
}
