import type { Vector2Like } from '../core/math/index.ts'
import type { InputEvent } from '../core/scene/nodes/callbacks.ts'
import { coreOf, nodeError, type NodeRecord } from '../core/scene/nodes/record.ts'
import type { TreeCore } from '../core/scene/tree/tree-core.ts'
import { typesetterOf } from '../graphics/text/typesetter.ts'
import type { TexturePage } from '../resources/textures/texture-page.ts'
import type { GuiHandler } from '../services/input/dispatcher.ts'
import { FocusNavigation } from './interaction/focus-navigation.ts'
import { Focus } from './interaction/focus.ts'
import { GuiPointers } from './interaction/gui-pointers.ts'
import { controlOf, type InteractiveControl } from './interaction/interactive-control.ts'
import type { LayoutBox, LayoutHost } from './layout/layout-box.ts'
import { QuadBuilder } from './theme/quad-builder.ts'
import { ShapeAtlas } from './theme/shape-atlas.ts'
import type { Theme } from './theme/theme.ts'

/** The `Gui` of a control that must be inside a tree. */
export function guiOf(record: NodeRecord): Gui {
  const { services } = coreOf(record)
  if (services.has(Gui)) return services.get(Gui)
  const remedy = "Import ui from 'ironbark/ui', and start the game with modules: [ui()]."
  throw nodeError(record, 'MISSING_SERVICE', `is a control, but this game has no UI module. ${remedy}`)
}

/** What one game's controls share. */
export class Gui implements GuiHandler, LayoutHost {
  /** A module may replace it as the game starts. Controls that are in the tree already keep the old one. */
  theme: Theme
  readonly focus: Focus
  readonly #core: TreeCore
  readonly #shapes = new ShapeAtlas()
  readonly #pointers: GuiPointers
  readonly #navigation: FocusNavigation
  /** The controls in the tree, each with the pages that it draws from, to keep those alive. */
  readonly #boxes = new Map<LayoutBox, ReadonlySet<TexturePage> | null>()
  readonly #onScreen = new Set<LayoutBox>()
  #fontsEpoch = 0

  constructor(core: TreeCore, theme: Theme) {
    this.theme = theme
    this.focus = new Focus(core)
    this.#core = core
    this.#pointers = new GuiPointers(core, this.#boxes, this.focus)
    this.#navigation = new FocusNavigation(core, this.focus)
  }

  add(box: LayoutBox): void {
    box.host = this
    this.#boxes.set(box, null)
    // The typesetter has its clients drawn again at a new resolution, which shapes need as much as text.
    typesetterOf(this.#core).clients.add(box.record)
    this.focus.add(controlOf(box))
  }

  remove(box: LayoutBox): void {
    this.#boxes.delete(box)
    this.#onScreen.delete(box)
    typesetterOf(this.#core).clients.delete(box.record)
    box.host = box.screen = null
    this.#pointers.forget(controlOf(box))
  }

  watchScreen(box: LayoutBox): void {
    if (box.screen) this.#onScreen.add(box)
    else this.#onScreen.delete(box)
  }

  /** Has every control measured again if the fonts have changed. */
  noticeFonts(): void {
    const { epoch } = typesetterOf(this.#core)
    if (epoch === this.#fontsEpoch) return
    this.#fontsEpoch = epoch
    for (const box of this.#boxes.keys()) box.remeasure()
  }

  draw(box: LayoutBox, draw: (quads: QuadBuilder) => void): void {
    const quads = new QuadBuilder(this.#shapes, typesetterOf(this.#core))
    draw(quads)
    quads.finish(box.record.slot)
    this.#boxes.set(box, quads.pages)
  }

  handle(event: InputEvent): boolean {
    if (event.type === 'wheel') return this.#pointers.turnWheel(event)
    return 'pointer' in event ? this.#pointers.route(event) : this.#navigation.handle(event)
  }

  covers(point: Vector2Like): boolean {
    return this.nodeAt(point) !== undefined
  }

  nodeAt(point: Vector2Like): InteractiveControl | undefined {
    return this.#pointers.controlsAt(point)[0]
  }

  /** After a frame's events: controls move, hide and pause under a still pointer, and held directions repeat. */
  update(): void {
    this.#pointers.refresh()
    this.#navigation.update()
  }

  /** Follows a resized screen, and takes the focus from a control that can no longer have it. */
  catchUp(): void {
    for (const box of this.#onScreen) box.settle()
    this.focus.check()
  }
}
