import { CanvasLayer, v } from 'ironbark'
import { DIM, text } from './text.ts'

const FRAMES_PER_READING = 20

/** An autoload that shows the node count, the time that `process` takes, and the time between frames. */
export class Meter extends CanvasLayer {
  readonly label = this.add(text({ pivot: v(0, 1), fontSize: 23, fontWeight: 400, color: DIM }))
  passStart = 0
  passTime = 0
  lastReading = performance.now()

  override ready() {
    this.layer = 3
    this.processMode = 'always'
    this.processPriority = 1
    this.tree.processFrame.connect(() => (this.passStart = performance.now()))
  }

  /** Its priority makes this the last call of the pass. */
  override process() {
    const { frameCount, nodeCount, viewport } = this.tree
    const now = performance.now()
    this.passTime += now - this.passStart
    if (frameCount % FRAMES_PER_READING !== 0) return
    const each = (total: number): string => `${(total / FRAMES_PER_READING).toFixed(1)} ms`
    this.label.text = `${nodeCount} nodes   scripts ${each(this.passTime)}   frame ${each(now - this.lastReading)}`
    this.label.position = v(viewport.safeRect.x + 14, viewport.safeRect.bottom - 10)
    this.passTime = 0
    this.lastReading = now
  }
}
