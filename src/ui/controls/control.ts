import { checkNumber } from '../../core/checks.ts'
import { Rect2, type Transform2D, Vector2, type Vector2Like } from '../../core/math/index.ts'
import { NOT_NEGATIVE } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { liveSlot } from '../../core/scene/nodes/item-rows.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { alive, type NodeRecord } from '../../core/scene/nodes/record.ts'
import { CORE, ON_NOTIFICATION, ON_REDRAW, RECORD } from '../../core/scene/nodes/symbols.ts'
import { Signal } from '../../core/scene/scripts/signal.ts'
import { ON_DRAW } from '../../graphics/custom-nodes/hooks.ts'
import { setQuadCount } from '../../graphics/draw-lists/quads.ts'
import { type Sides, toSides } from '../../graphics/rects/sides.ts'
import { type Gui, guiOf } from '../gui.ts'
import {
  checkNeighbors,
  FOCUS_MODES,
  type FocusMode,
  type FocusMove,
  type InteractiveControl,
  MOUSE_FILTERS,
  type MouseFilter,
  type PressPhase,
} from '../interaction/interactive-control.ts'
import { CELL_ALIGNMENTS, type CellAlignment, GROW_DIRECTIONS, type GrowDirection } from '../layout/alignment.ts'
import { applyTheme, attach, moveTo, resizeTo } from '../layout/attachment.ts'
import type { Axis, Pair } from '../layout/axes.ts'
import { boxOf, LayoutBox } from '../layout/layout-box.ts'
import type { Layout } from '../layout/layout.ts'
import { type AnchorPreset, applyPreset, presetOf } from '../layout/presets.ts'
import {
  ARRANGE,
  BOX,
  DRAW,
  MEASURE,
  ON_ACCEPT,
  ON_DIRECTION,
  ON_FOCUS_WITHIN,
  ON_PRESS,
  ON_WHEEL,
  TAKES_DRAG,
} from '../symbols.ts'
import { checkTheme } from '../theme/check-theme.ts'
import type { QuadBuilder } from '../theme/quad-builder.ts'
import type { Theme } from '../theme/theme.ts'

/** The control that each move leads to. One that cannot take the focus passes the move on. */
export type FocusNeighbors = Readonly<Partial<Record<FocusMove, Control>>>

const asSides = ([left, top, right, bottom]: number[]): Sides => Object.freeze({ left, top, right, bottom })
const asList = ({ left, top, right, bottom }: Sides): number[] => [left, top, right, bottom]
const asPair = ({ x, y }: Vector2): Pair => [x, y]

/** A rectangle of user interface, placed by its anchors or by a container. Its origin is its top left corner. */
export class Control extends Node2D implements InteractiveControl {
  static {
    declareBuiltIn(this, {
      x: { stored: false },
      y: { stored: false },
      position: { stored: false },
      size: { kind: 'vector', min: 0, stored: false },
      anchors: 'data',
      offsets: 'data',
      anchorPreset: { kind: 'string', stored: false },
      growX: { kind: 'string', choices: GROW_DIRECTIONS },
      growY: { kind: 'string', choices: GROW_DIRECTIONS },
      useSafeArea: 'boolean',
      minSize: { kind: 'vector', min: 0 },
      expandX: 'boolean',
      expandY: 'boolean',
      stretchRatio: NOT_NEGATIVE,
      alignX: { kind: 'string', choices: CELL_ALIGNMENTS },
      alignY: { kind: 'string', choices: CELL_ALIGNMENTS },
      theme: 'data',
      themeOverrides: 'data',
      mouseFilter: { kind: 'string', choices: MOUSE_FILTERS },
      focusMode: { kind: 'string', choices: FOCUS_MODES },
      focusNeighbors: 'data',
      trapsFocus: 'boolean',
      hasFocus: { kind: 'boolean', leftOut: true },
    })
  }

  readonly [BOX]: LayoutBox = new LayoutBox(this)
  readonly #box = this[BOX]
  /** Set while the control is in a tree. */
  #gui: Gui | null = null
  #theme: Partial<Theme> | null = null
  #themeOverrides: Partial<Theme> | null = null
  #mouseFilter: MouseFilter = 'stop'
  #focusMode: FocusMode = 'none'
  #focusNeighbors: FocusNeighbors = {}
  #trapsFocus = false
  #focusEntered: Signal | null = null
  #focusExited: Signal | null = null

  constructor(options?: Options<Control>) {
    super()
    applyOptions<Control>(this, options)
  }

  // The rectangle

  override get x(): number {
    return this.#settled().position[0]
  }
  override set x(x: number) {
    moveTo(this.#live(), 0, checkNumber('x', x))
  }

  override get y(): number {
    return this.#settled().position[1]
  }
  override set y(y: number) {
    moveTo(this.#live(), 1, checkNumber('y', y))
  }

  /** The top left corner. Always current. Setting it moves `offsets`, and does nothing inside a container. */
  override get position(): Vector2 {
    return new Vector2(...this.#settled().position)
  }
  override set position({ x, y }: Vector2Like) {
    checkNumber('position', y)
    this.x = x
    this.y = y
  }

  /** Always current, and never below the minimum. Setting it moves `offsets` in the grow directions. */
  get size(): Vector2 {
    return new Vector2(...this.#settled().size)
  }
  set size(size: Vector2Like) {
    resizeTo(this.#live(), asPair(checkProperty(this, 'size', size)))
  }

  /** The rectangle in the control's own space. */
  getRect(): Rect2 {
    return new Rect2(0, 0, ...this.#settled().size)
  }

  /** After layout has changed `size`. */
  get resized(): Signal {
    return (this.#live().resized ??= new Signal(this))
  }

  override get globalTransform(): Transform2D {
    this.#settleAbove()
    return super.globalTransform
  }
  override set globalTransform(transform: Transform2D) {
    this.#settleAbove()
    super.globalTransform = transform
  }

  override get globalPosition(): Vector2 {
    this.#settleAbove()
    return super.globalPosition
  }
  override set globalPosition(point: Vector2Like) {
    this.#settleAbove()
    super.globalPosition = point
  }

  /** A hidden control takes no room in a container. Default true. */
  override get visible(): boolean {
    return super.visible
  }
  override set visible(visible: boolean) {
    if (visible === super.visible) return
    this.#box.remeasure()
    super.visible = visible
  }

  /** A top-level control leaves its parent's layout, and is anchored to the screen. Default false. */
  override get topLevel(): boolean {
    return super.topLevel
  }
  override set topLevel(on: boolean) {
    super.topLevel = on
    attach(this.#box, this[RECORD].parent)
  }

  // Anchors

  /** Where each edge is tied, as a fraction of the parent's width or height. Default 0 for all. */
  get anchors(): Partial<Sides> {
    return asSides(this.#box.anchors)
  }
  set anchors(anchors: Partial<Sides>) {
    this.#edit().anchors = asList(toSides('anchors', anchors))
  }

  /** Each edge's distance from its anchor, in pixels, right and down. Default 0 for all. */
  get offsets(): Partial<Sides> {
    return asSides(this.#box.offsets)
  }
  set offsets(offsets: Partial<Sides>) {
    this.#edit().offsets = asList(toSides('offsets', offsets))
  }

  /** The preset that `anchors` match, or null. Setting one calls `setAnchorPreset` with no margin. */
  get anchorPreset(): AnchorPreset | null {
    return presetOf(this.#box)
  }
  set anchorPreset(preset: AnchorPreset | null) {
    if (preset !== null) this.setAnchorPreset(preset)
  }

  /** Sets anchors, offsets and grow directions, so that the control stays `margin` pixels inside that place. */
  setAnchorPreset(preset: AnchorPreset, margin = 0): this {
    applyPreset(this.#live(), preset, checkNumber('margin', margin))
    return this
  }

  /** Which way the control widens to reach its minimum size. Default `'end'`: to the right. */
  get growX(): GrowDirection {
    return this.#box.grow[0]
  }
  set growX(direction: GrowDirection) {
    this.#edit().grow[0] = checkProperty(this, 'growX', direction)
  }

  /** As `growX`. Default `'end'`: downwards. */
  get growY(): GrowDirection {
    return this.#box.grow[1]
  }
  set growY(direction: GrowDirection) {
    this.#edit().grow[1] = checkProperty(this, 'growY', direction)
  }

  /** Whether a control that is anchored to the screen keeps clear of notches and system bars. Default true. */
  get useSafeArea(): boolean {
    return this.#box.usesSafeArea
  }
  set useSafeArea(on: boolean) {
    this.#edit().usesSafeArea = on
  }

  // Containers

  /** A least size, besides what the content needs. Default (0, 0). */
  get minSize(): Vector2 {
    return new Vector2(...this.#box.customMinimum)
  }
  set minSize(size: Vector2Like) {
    this.#live().customMinimum = asPair(checkProperty(this, 'minSize', size))
    this.#box.remeasure()
  }

  /** The larger of `minSize` and what the content needs. */
  getMinimumSize(): Vector2 {
    return new Vector2(...this.#settled().minimum)
  }

  /** Whether the control's cell takes a share of its container's spare width. Default false. */
  get expandX(): boolean {
    return this.#box.expand[0]
  }
  set expandX(on: boolean) {
    this.#edit().expand[0] = on
  }

  /** As `expandX`, for height. */
  get expandY(): boolean {
    return this.#box.expand[1]
  }
  set expandY(on: boolean) {
    this.#edit().expand[1] = on
  }

  /** The control's weight among those that expand in a box container. Default 1. */
  get stretchRatio(): number {
    return this.#box.stretchRatio
  }
  set stretchRatio(ratio: number) {
    this.#edit().stretchRatio = checkProperty(this, 'stretchRatio', ratio)
  }

  /** Whether the control fills its cell's width, or where it lies there at its minimum. Default `'fill'`. */
  get alignX(): CellAlignment {
    return this.#box.align[0]
  }
  set alignX(alignment: CellAlignment) {
    this.#edit().align[0] = checkProperty(this, 'alignX', alignment)
  }

  /** As `alignX`, for height. Text, sliders and progress bars default to `'center'`. */
  get alignY(): CellAlignment {
    return this.#box.align[1]
  }
  set alignY(alignment: CellAlignment) {
    this.#edit().align[1] = checkProperty(this, 'alignY', alignment)
  }

  // Theme

  /** Items that replace the inherited ones, here and in the controls below. It is a frozen copy. Default null. */
  get theme(): Readonly<Partial<Theme>> | null {
    return this.#theme
  }
  set theme(theme: Partial<Theme> | null) {
    this.#theme = theme === null ? null : checkTheme(theme)
    applyTheme(this.#live())
  }

  /** As `theme`, for this control alone. */
  get themeOverrides(): Readonly<Partial<Theme>> | null {
    return this.#themeOverrides
  }
  set themeOverrides(theme: Partial<Theme> | null) {
    this.#themeOverrides = theme === null ? null : checkTheme(theme)
    applyTheme(this.#live())
  }

  /** Every item, as this control draws it. */
  getTheme(): Readonly<Theme> {
    return this.#live().theme
  }

  // Input

  /** Whether pointers `'stop'` here, `'pass'` on to the parent and then the world, or `'ignore'` the control. */
  get mouseFilter(): MouseFilter {
    return this.#mouseFilter
  }
  set mouseFilter(filter: MouseFilter) {
    this.#mouseFilter = checkProperty(this, 'mouseFilter', filter)
  }

  /** What can focus the control: `'all'`, a `'click'` but no key, or `'none'`. Default `'all'` for buttons and sliders. */
  get focusMode(): FocusMode {
    return this.#focusMode
  }
  set focusMode(mode: FocusMode) {
    this.#focusMode = checkProperty(this, 'focusMode', mode)
  }

  /** Where the focus goes from here, in place of the nearest control or the next in the tree. Default none. */
  get focusNeighbors(): FocusNeighbors {
    return this.#focusNeighbors
  }
  set focusNeighbors(neighbors: FocusNeighbors) {
    this.#focusNeighbors = checkNeighbors(neighbors)
  }

  /** Makes this branch a dialog: while it shows, keys and gamepads move into it and not out. Default false. */
  get trapsFocus(): boolean {
    return this.#trapsFocus
  }
  set trapsFocus(on: boolean) {
    this.#trapsFocus = on
    if (on) this.#gui?.focus.noteShown(this)
  }

  /** Whether keys and gamepads go to this control. */
  get hasFocus(): boolean {
    return this.#gui?.focus.current === this
  }

  /**
   * Takes the focus, and opens the menu that the control is in. One that is hidden, disabled, paused or at scale 0 takes
   * it as soon as it can. Does nothing if `focusMode` is `'none'`. Throws outside a tree.
   */
  grabFocus(): void {
    guiOf(this[RECORD]).focus.request(this)
  }

  /** Gives keys and gamepads back to the game, and closes this control's menu, unless another control has the focus. */
  releaseFocus(): void {
    this.#gui?.focus.release(this)
  }

  /** After the control takes the focus. */
  get focusEntered(): Signal {
    return (this.#focusEntered ??= new Signal(this))
  }

  /** After it loses the focus, unless that is by being freed. */
  get focusExited(): Signal {
    return (this.#focusExited ??= new Signal(this))
  }

  [MEASURE](_layout: Layout): Readonly<Pair> {
    return [0, 0]
  }
  [ARRANGE](_layout: Layout): void {}
  [ON_DRAW](_quads: QuadBuilder, _area: Rect2, _theme: Theme): void {}
  [ON_PRESS](_phase: PressPhase, _local: Vector2): void {}
  [ON_ACCEPT](_phase: PressPhase): void {}
  [ON_FOCUS_WITHIN](_focused: Control): void {}
  [TAKES_DRAG](_axis: Axis | null): boolean {
    return false
  }
  [ON_WHEEL](_delta: Pair): boolean {
    return false
  }
  [ON_DIRECTION](_axis: Axis, _sign: number): boolean {
    return false
  }

  override [ON_NOTIFICATION](what: number): void {
    const box = this.#box
    const record = this[RECORD]
    if (what === NOTIFICATION.PARENTED) attach(box, record.parent)
    else if (what === NOTIFICATION.UNPARENTED) attach(box, null)
    else if (what === NOTIFICATION.VISIBILITY_CHANGED) this.#gui?.focus.noteShown(this)
    else if (what === NOTIFICATION.UNPAUSED) this.#gui?.focus.retry(this)
    else if (what === NOTIFICATION.ENTER_TREE) {
      const gui = (this.#gui = guiOf(record))
      gui.add(box)
      attach(box, record.parent)
      gui.focus.noteShown(this)
    } else if (what === NOTIFICATION.EXIT_TREE) {
      setQuadCount(liveSlot(this), 0)
      this.#gui?.remove(box)
      this.#gui = null
    }
  }

  override [ON_REDRAW](): void {
    const box = this.#box
    this.#gui?.noticeFonts()
    const { theme, size } = box.settleToDraw(this.tree[CORE].clock.frames)
    const gui = this.#gui
    if (!gui) return
    gui.draw(box, (quads) => {
      const area = new Rect2(0, 0, ...size)
      this[ON_DRAW](quads, area, theme)
      if (gui.focus.showsRingOn(this)) theme.focusRing[DRAW](quads, area)
    })
  }

  #live(): LayoutBox {
    alive(this[RECORD])
    return this.#box
  }

  #edit(): LayoutBox {
    this.#live().rearrange()
    return this.#box
  }

  #settled(): LayoutBox {
    return this.#live().settle()
  }

  #settleAbove(): void {
    for (let at: NodeRecord | null = alive(this[RECORD]); at; at = at.parent) {
      const box = boxOf(at)
      if (box && !box.parent) box.settle()
    }
  }
}
