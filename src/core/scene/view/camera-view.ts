import { views } from '../../kernel/index.ts'
import { Transform2D, Vector2 } from '../../math/index.ts'
import { cos, sin } from '../../math/portable.ts'
import { CORE, RECORD, SLOT } from '../nodes/symbols.ts'
import { type Shake, shakeAfter, shakeOffset, shakeRotation } from './camera-shake.ts'
import { CameraPose, type Trail, type ViewedCamera } from './camera-pose.ts'
import { viewportOf } from './viewport.ts'

/** Moves one camera's view on with the frame, and says what it shows at any moment of that. */
export class CameraView {
  /** Undefined while the view follows rigidly. */
  trail: Trail | undefined
  shake: Shake | null = null
  readonly #camera: ViewedCamera
  /** Whether the view has yet to move for this frame, whose input has been read against the view that was drawn. */
  #isDue = false
  /** The clock's `stepLead` in the last frame that was drawn. */
  #drawnLead = 0
  #removeHooks: (() => void)[] = []

  constructor(camera: ViewedCamera) {
    this.#camera = camera
  }

  enter(): void {
    const { hooks, clock } = this.#camera.tree[CORE]
    // A jump since the last frame is taken in first. The view then moves after everything that can move the camera.
    this.#removeHooks = [
      hooks.add('poll', () => this.trail && this.#follow(0)),
      hooks.add('input', () => (this.#isDue = true)),
      hooks.add('afterPhysics', () => this.#moveToTargets()),
      hooks.add('beforeDraw', (dt) => {
        this.#isDue = false
        this.#drawnLead = clock.stepLead
        this.#follow(dt)
      }),
    ]
  }

  exit(): void {
    for (const remove of this.#removeHooks) remove()
    this.#isDue = false
    this.trail = undefined
  }

  /** In `process`, as this frame is drawn if nothing else moves. */
  get current(): { center: Vector2; rotation: number; zoom: Vector2 } {
    const camera = this.#camera
    const clock = camera[RECORD].core?.clock
    let { trail, shake } = this
    if (clock && this.#isDue && camera.canProcess) {
      const dt = clock.frameLength * clock.timeScale * views.timeScale[camera[SLOT]]
      trail &&= this.#trailAfter(dt, clock.inPhysicsStep ? 0 : clock.stepLead)
      shake &&= shakeAfter(shake, dt)
    }
    // Only drawing sees the view between two steps: what scripts and pointers get must not depend on the display.
    const { center, rotation, zoom } = this.#pose(clock?.isDrawing ? clock.stepLead : 0, trail)
    const shifted = camera.offset === Vector2.ZERO ? center : center.add(camera.offset)
    if (!shake) return { center: shifted, rotation, zoom }
    return { center: shifted.add(shakeOffset(shake).div(zoom)), rotation: rotation + shakeRotation(shake), zoom }
  }

  /** From the world to a viewport of this size. */
  transform(size: Vector2): Transform2D {
    const { center, rotation, zoom } = this.current
    const { x, y } = center
    const cosine = cos(rotation)
    const sine = sin(rotation)
    const a = cosine * zoom.x
    const b = 0 - sine * zoom.y
    const c = sine * zoom.x
    const d = cosine * zoom.y
    return new Transform2D(a, b, c, d, size.x / 2 - a * x - c * y, size.y / 2 - b * x - d * y)
  }

  #pose(lead: number, trail: Trail | undefined): CameraPose {
    const camera = this.#camera
    return new CameraPose(camera, camera.isInsideTree ? viewportOf(camera).size : null, lead, trail)
  }

  /** The pose in which it has put the camera, if that has anything to follow. */
  #moveToTargets(): CameraPose | undefined {
    const camera = this.#camera
    if (!camera.canProcess || !(camera.framing ?? camera.followTarget)) return undefined
    const pose = this.#pose(0, this.trail)
    if (pose.isFraming || camera.followTarget?.isInsideTree) camera.globalPosition = pose.aim
    return pose
  }

  #follow(treeDt: number): void {
    const camera = this.#camera
    if (!camera.canProcess) return
    const dt = treeDt * views.timeScale[camera[SLOT]]
    this.trail = this.#trailAfter(dt, this.#drawnLead)
    this.shake &&= shakeAfter(this.shake, dt)
    const pose = this.#moveToTargets()
    if (pose?.isFraming) camera.zoom = pose.zoom
  }

  /** Where the trail gets to in a frame of this length. The rotation decides the zoom, and both what the limits allow. */
  #trailAfter(dt: number, lead: number): Trail | undefined {
    const { smoothing, rotationSmoothing, limitSmoothing, deadZone } = this.#camera
    if (smoothing + rotationSmoothing + limitSmoothing + deadZone.x + deadZone.y === 0) return undefined
    const turned = this.#pose(lead, this.trail).turnedBy(dt)
    const zoomed = this.#pose(lead, turned).zoomedBy(dt)
    return this.#pose(lead, zoomed).movedBy(dt)
  }
}
