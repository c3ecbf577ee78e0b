import { Camera2D, Line2D, SubViewport, SubViewportContainer, v } from 'ironbark'
import { Control } from 'ironbark/ui'
import { ON_MINIMAP } from '../layers.ts'
import { type Battlefield, FIELD } from '../world/battlefield.ts'

const ZOOM = 0.06
const SIZE = FIELD.size.mul(ZOOM).round()
const CORNERS = [v(0, 0), v(1, 0), v(1, 1), v(0, 1)]

/** The same world through a second camera, which sees the ground and the markers. Press it to look there. */
export class Minimap extends Control {
  readonly #view = this.add(new SubViewportContainer()).add(new SubViewport({ width: SIZE.x, height: SIZE.y }))
  readonly #frame = this.add(new Line2D({ closed: true, width: 1.5 }))

  override ready(): void {
    const { tree } = this
    this.minSize = SIZE
    this.#view.world = tree.root
    this.#view.add(new Camera2D({ position: FIELD.center, zoom: ZOOM, visibilityMask: ON_MINIMAP }))
    this.pointerDown.connect(({ local, button }) => {
      if (button === 0) (tree.currentScene as Battlefield).camera.centerOn(this.#view.screenToWorld(local))
    })
  }

  override process(): void {
    const { viewport } = this.tree
    this.#frame.points = CORNERS.map((corner) =>
      this.#view.worldToScreen(viewport.screenToWorld(corner.mul(viewport.size))),
    )
  }
}
