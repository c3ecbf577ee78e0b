import { Curve, Gradient, Line2D, Polygon2D, v } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import { scatter } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'

export async function polygons(setting: Setting): Promise<Trial> {
  const { scene, step } = await ironbarkStage(setting)
  const polygon = [v(0, -6), v(6, 0), v(3, 6), v(-3, 6), v(-6, 0)]
  const [mover] = scatter(5000).map(({ x, y }) => scene.add(new Polygon2D({ polygon, x, y })))
  return {
    run() {
      mover.x = (mover.x + 1) % 1000
      step()
    },
    state: () => [mover.x],
  }
}

class Trail extends Line2D {
  angle = 0

  override process(): void {
    this.addPoint(v(60, 0).rotated((this.angle += 0.15)))
    if (this.angle > 30.5 * 0.15) this.removePoint(0)
  }
}

export async function trails(setting: Setting): Promise<Trial> {
  const { scene, step } = await ironbarkStage(setting)
  const style = { widthCurve: new Curve([0, 1]), gradient: new Gradient(['#40c0ff00', '#40c0ff']) }
  const all = scatter(100).map(({ x, y }) => scene.add(new Trail({ ...style, x, y })))
  return { run: step, state: () => all.map(({ points }) => points.length) }
}
