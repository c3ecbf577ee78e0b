// The peers' fighter. Its parts lie flat in a container for each layer and are moved by a loop, which is cheaper in both
// than nesting them.
import { type Body, bouncing, PlainBody } from '../../stages/movers.ts'
import { BAR, NAME_Y, SHADOW } from './scene.ts'

function put(part: Body, x: number, y: number): void {
  part.x = x
  part.y = y
}

export class Fighter<Part extends Body> extends bouncing(PlainBody) {
  readonly parts: Record<'shadow' | 'figure' | 'barFrame' | 'bar', Part> & { name: Body }

  constructor(parts: Fighter<Part>['parts']) {
    super()
    this.parts = parts
  }

  override process(dt: number): void {
    super.process(dt)
    const { x, y, parts } = this
    put(parts.shadow, x, y + SHADOW.y)
    put(parts.figure, x, y)
    put(parts.barFrame, x + BAR.x, y + BAR.y)
    put(parts.bar, x + BAR.x, y + BAR.y)
    put(parts.name, x + BAR.x, y + NAME_Y)
  }
}
