import { checkNumber, invalid } from '../../core/checks.ts'
import { PROCESS } from '../../core/kernel/index.ts'
import { boundsAfter } from '../../core/math/bounds.ts'
import { clamp, Rect2, Vector2, type Vector2Like } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { setInternalProcess } from '../../core/scene/frame/process-settings.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { CORE, ON_PROCESS, RECORD } from '../../core/scene/nodes/symbols.ts'
import { ON_DRAW } from '../../graphics/custom-nodes/hooks.ts'
import type { Control } from '../controls/control.ts'
import type { PressPhase } from '../interaction/interactive-control.ts'
import { AXES, type Axis, orient, orientRect, type Pair } from '../layout/axes.ts'
import { ARRANGE, BOX, DRAW, LIST, MEASURE, ON_FOCUS_WITHIN, ON_PRESS, ON_WHEEL, TAKES_DRAG } from '../symbols.ts'
import type { QuadBuilder } from '../theme/quad-builder.ts'
import type { Theme } from '../theme/theme.ts'
import { Container } from './container.ts'

const SCROLL_MODES = ['auto', 'always', 'hidden', 'disabled'] as const

/** A bar when it is needed, always or never, or else no scrolling at all. */
export type ScrollMode = (typeof SCROLL_MODES)[number]

/** The pixels around the content in which a focus ring shows. */
const RING_ROOM = 4
/** The pixels between the content and a bar. */
const BAR_GAP = 6
const SHORTEST_THUMB = 24
/** How fast a flung list slows, in pixels a second, each second. */
const FRICTION = 2500
/** A finger that lands on a faster list stops it, and presses nothing. In pixels a second. */
const SLOWEST_GLIDE = 100

/** Shows a part of its child, which the wheel, a finger, the bars and the focus move. It sets the child's `clipRect`. */
export class ScrollContainer extends Container {
  static {
    declareBuiltIn(this, {
      scrollModeX: { kind: 'string', choices: SCROLL_MODES },
      scrollModeY: { kind: 'string', choices: SCROLL_MODES },
      scrollPosition: 'vector',
      followFocus: 'boolean',
    })
  }

  readonly #modes: Pair<ScrollMode> = ['auto', 'auto']
  #followFocus = true
  #scroll: Pair = [0, 0]
  // As of the last layout.
  #hasBar: Pair<boolean> = [false, false]
  #view: Pair = [0, 0]
  #range: Pair = [0, 0]
  /** The bar that is held, or null for the content, and where the pointer was last. */
  #grip: { bar: Axis | null; point: Pair; thumbOffset: number } | null = null
  #velocity: Pair = [0, 0]
  #scrollLastFrame: Pair = [0, 0]

  constructor(options?: Options<ScrollContainer>) {
    super()
    this.mouseFilter = 'stop'
    this[BOX].groupsMenu = true
    applyOptions<ScrollContainer>(this, options)
  }

  /** When `'disabled'`, the child fills the width, and the container is at least as wide. Default `'auto'`. */
  get scrollModeX(): ScrollMode {
    return this.#modes[0]
  }
  set scrollModeX(mode: ScrollMode) {
    this.#modes[0] = checkProperty(this, 'scrollModeX', mode)
    this[BOX].remeasure()
  }

  /** As `scrollModeX`, for height. */
  get scrollModeY(): ScrollMode {
    return this.#modes[1]
  }
  set scrollModeY(mode: ScrollMode) {
    this.#modes[1] = checkProperty(this, 'scrollModeY', mode)
    this[BOX].remeasure()
  }

  /** The point of the content at the top left, in pixels. It is kept within `maxScroll`. Default (0, 0). */
  get scrollPosition(): Vector2 {
    this[BOX].settle()
    return new Vector2(...this.#offset())
  }
  set scrollPosition({ x, y }: Vector2Like) {
    this.#scroll = [checkNumber('scrollPosition', x), checkNumber('scrollPosition', y)]
    this.#velocity = [0, 0]
    this[BOX].rearrange()
  }

  /** How far the content can scroll. */
  get maxScroll(): Vector2 {
    this[BOX].settle()
    return new Vector2(...this.#range)
  }

  /** Whether a control that a key, a gamepad or `grabFocus` focuses is scrolled into view. Default true. */
  get followFocus(): boolean {
    return this.#followFocus
  }
  set followFocus(on: boolean) {
    this.#followFocus = on
  }

  /** Scrolls as little as it takes to show a control below this one. */
  scrollIntoView(control: Control): void {
    if (!this.isAncestorOf(control)) throw invalid('The control to show', 'inside this scroll container', control)
    const toOwn = this.globalTransform.inverse().mul(control.globalTransform)
    const { position, end } = boundsAfter(control.getRect(), (corner) => toOwn.apply(corner)).grow(RING_ROOM)
    const shift = (near: number, far: number): number => Math.min(near, Math.max(0, far))
    const [width, height] = this.#view
    const [x, y] = [shift(position.x, end.x - width), shift(position.y, end.y - height)]
    const [left, top] = this.#offset()
    this.#velocity = [0, 0]
    this.#scrollBy([left + x - this.#scroll[0], top + y - this.#scroll[1]])
  }

  override [MEASURE](): Pair {
    const { largest } = this[LIST].totals()
    // On an axis that scrolls, room for a bar that comes and goes could make that bar needless, again and again.
    return AXES.map((axis) => {
      if (this.#modes[axis] === 'disabled') return largest[axis] + this.#barRoom(axis)
      return this.#modes[1 - axis] === 'always' ? this.#barRoom(axis) : 0
    }) as Pair
  }

  override [ARRANGE](): void {
    const box = this[BOX]
    const { size } = box
    const content = this[LIST].totals().largest
    const [hadX, hadY] = this.#hasBar
    this.#hasBar = [false, false]
    // The room that one bar takes may call for the other.
    for (const axis of [1, 0, 1] as const) {
      const mode = this.#modes[axis]
      this.#hasBar[axis] = mode === 'always' || (mode === 'auto' && content[axis] > size[axis] - this.#barRoom(axis))
    }
    if (hadX !== this.#hasBar[0] || hadY !== this.#hasBar[1]) box.remeasure()
    const view = (this.#view = AXES.map((axis) => Math.max(0, size[axis] - this.#barRoom(axis))) as Pair)
    this.#range = AXES.map((axis) =>
      this.#modes[axis] === 'disabled' ? 0 : Math.max(0, content[axis] - view[axis]),
    ) as Pair
    const [x, y] = this.#offset()
    // Outside a tree the size is not final, so a position that was asked for waits.
    if (box.host) this.#scroll = AXES.map((axis) => clamp(this.#scroll[axis], 0, this.#range[axis])) as Pair

    const window = this.#window()
    const disabled = this.#modes.map((mode) => Number(mode === 'disabled'))
    this[LIST].place([x, y, ...view, ...disabled, window.width, window.height], (item) => {
      const fills = (axis: Axis): boolean => item.expand[axis] || this.#modes[axis] === 'disabled'
      item.fit([0 - x, 0 - y], AXES.map((axis) => Math.max(item.minimum[axis], fills(axis) ? view[axis] : 0)) as Pair)
      item.clipTo(window)
    })
    box.redraw()
  }

  override [ON_DRAW](quads: QuadBuilder, _area: Rect2, theme: Theme): void {
    for (const axis of AXES) {
      if (!this.#hasBar[axis]) continue
      const side = this[BOX].size[1 - axis] - theme.scrollBarWidth
      const thumb = this.#grip?.bar === axis ? theme.scrollThumbHeld : theme.scrollThumb
      theme.scrollTrack[DRAW](quads, orientRect(axis, 0, this.#view[axis], side, theme.scrollBarWidth))
      thumb[DRAW](quads, orientRect(axis, ...this.#thumb(axis), side, theme.scrollBarWidth))
    }
  }

  override [ON_FOCUS_WITHIN](focused: Control): void {
    if (this.#followFocus) this.scrollIntoView(focused)
  }

  override [ON_WHEEL]([x, y]: Pair): boolean {
    this.#velocity = [0, 0]
    // Most wheels turn one way only, which then serves a list that scrolls only the other.
    return this.#scrollBy(this.#range[1] === 0 ? [x || y, 0] : [x, y])
  }

  override [TAKES_DRAG](axis: Axis | null): boolean {
    if (axis === null) return !this.#grip && new Vector2(...this.#velocity).length() > SLOWEST_GLIDE
    return this.#grip !== null || this.#range[axis] > 0
  }

  override [ON_PRESS](phase: PressPhase, { x, y }: Vector2): void {
    const point: Pair = [x, y]
    if (phase === 'down') this.#pressBar(point)
    else if (phase === 'drag') this.#pressContent(point)
    else if (phase === 'move') this.#drag(point)
    else this.#grip = null
    if (phase === 'cancel') this.#velocity = [0, 0]
    this[BOX].redraw()
  }

  /** Measures a finger's speed while it drags, and carries that on afterwards. It goes by real time. */
  override [ON_PROCESS](): void {
    const dt = this.tree[CORE].clock.frameLength
    if (dt === 0) return
    const { x, y } = new Vector2(...this.#velocity).moveToward(Vector2.ZERO, FRICTION * dt)
    if (this.#grip) {
      const speed = (axis: Axis): number => (this.#scroll[axis] - this.#scrollLastFrame[axis]) / dt
      this.#velocity = AXES.map((axis) => (this.#velocity[axis] + speed(axis)) / 2) as Pair
      this.#scrollLastFrame = this.#scroll
    } else if (this.#scrollBy([x * dt, y * dt])) this.#velocity = [x, y]
    else this.#stop()
  }

  #stop(): void {
    this.#velocity = [0, 0]
    setInternalProcess(this[RECORD], null)
  }

  #pressBar(point: Pair): void {
    this.#stop()
    const bar = AXES.find((axis) => this.#hasBar[axis] && point[1 - axis] >= this.#view[1 - axis])
    if (bar === undefined) return
    const [start, length] = this.#thumb(bar)
    const along = point[bar] - start
    this.#grip = { bar, point, thumbOffset: along >= 0 && along <= length ? along : length / 2 }
    this.#drag(point)
  }

  #pressContent(point: Pair): void {
    if (this.#grip) return
    this.#grip = { bar: null, point, thumbOffset: 0 }
    this.#velocity = [0, 0]
    this.#scrollLastFrame = this.#scroll
    setInternalProcess(this[RECORD], PROCESS)
  }

  #drag(point: Pair): void {
    if (!this.#grip) return
    const { bar, point: last, thumbOffset } = this.#grip
    this.#grip.point = point
    if (bar === null) return void this.#scrollBy([last[0] - point[0], last[1] - point[1]])
    const travel = this.#view[bar] - this.#thumb(bar)[1]
    if (travel <= 0) return
    this.#scrollBy(orient(bar, ((point[bar] - thumbOffset) / travel) * this.#range[bar] - this.#scroll[bar], 0))
  }

  /** Returns whether that moved anything. */
  #scrollBy(delta: Pair): boolean {
    const old = this.#scroll
    this.#scroll = AXES.map((axis) => clamp(old[axis] + delta[axis], 0, this.#range[axis])) as Pair
    const hasMoved = AXES.some((axis) => this.#scroll[axis] !== old[axis])
    if (hasMoved) this[BOX].rearrange()
    return hasMoved
  }

  /** In whole pixels, which keep text sharp. */
  #offset(): Pair {
    return AXES.map((axis) => clamp(Math.round(this.#scroll[axis]), 0, this.#range[axis])) as Pair
  }

  /** What the other axis's bar takes from this one's length. */
  #barRoom(axis: Axis): number {
    return this.#hasBar[1 - axis] ? this[BOX].theme.scrollBarWidth + BAR_GAP : 0
  }

  #thumb(axis: Axis): [start: number, length: number] {
    const [view, range] = [this.#view[axis], this.#range[axis]]
    if (range === 0) return [0, view]
    const length = Math.min(view, Math.max(SHORTEST_THUMB, (view * view) / (view + range)))
    return [((view - length) * this.#offset()[axis]) / range, length]
  }

  /** The view, with room for a focus ring on each side where no content is cut off. */
  #window(): Rect2 {
    const offset = this.#offset()
    const [left, top] = AXES.map((axis) => (offset[axis] === 0 ? RING_ROOM : 0))
    const [right, bottom] = AXES.map((axis) => (offset[axis] === this.#range[axis] ? RING_ROOM : 0))
    return new Rect2(-left, -top, this.#view[0] + left + right, this.#view[1] + top + bottom)
  }
}
