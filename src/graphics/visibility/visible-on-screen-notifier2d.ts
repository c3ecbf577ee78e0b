import { Rect2 } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { ON_NOTIFICATION, SLOT } from '../../core/scene/nodes/symbols.ts'
import { Signal } from '../../core/scene/scripts/signal.ts'
import { viewportOf } from '../../core/scene/view/viewport.ts'
import { checkRegion } from '../../resources/textures/texture.ts'
import { ScreenWatch } from './screen-watch.ts'

/** Tells when a rectangle comes on its viewport's screen, and when it leaves. It works headless too. */
export class VisibleOnScreenNotifier2D extends Node2D {
  static {
    declareBuiltIn(this, { rect: 'data' })
  }

  /** At the end of the first frame in which a part of `rect` is on the screen, and the node is not hidden. */
  readonly screenEntered: Signal = new Signal(this)
  /** At the end of the first frame in which that is no longer so. Leaving the tree does not emit it. */
  readonly screenExited: Signal = new Signal(this)
  #rect = new Rect2(-10, -10, 20, 20)
  #isOnScreen = false
  #watch: ScreenWatch | null = null

  constructor(options?: Options<VisibleOnScreenNotifier2D>) {
    super()
    applyOptions<VisibleOnScreenNotifier2D>(this, options)
  }

  /** In the node's own space. Turned, it counts by its upright bounds on the screen. Default: 20 x 20, centred. */
  get rect(): Rect2 {
    return this.#rect
  }
  set rect(rect: Rect2) {
    this.#rect = checkRegion(rect)
    this.#watch?.setRect(this[SLOT], this.#rect)
  }

  /** As of the last frame. False outside a tree, and until the node's first frame in one has ended. */
  get isOnScreen(): boolean {
    return this.#isOnScreen
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.ENTER_TREE) {
      this.#watch = ScreenWatch.of(viewportOf(this))
      this.#watch.add(this[SLOT], this.#rect, () => this.#cross())
    } else if (what === NOTIFICATION.EXIT_TREE) {
      this.#watch!.remove(this[SLOT])
      this.#watch = null
      this.#isOnScreen = false
    }
  }

  #cross(): void {
    this.#isOnScreen = !this.#isOnScreen
    if (this.#isOnScreen) this.screenEntered.emit()
    else this.screenExited.emit()
  }
}
