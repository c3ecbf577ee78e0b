import { type Body, bouncing, type Class } from '../../stages/movers.ts'

/** A character has ten parts: a torso, a head, and four limbs of two parts each. */
export const PARTS = 10

export const HEAD = { x: 0, y: -14 }

/** Where the arms and legs join the torso. */
export const LIMB_ROOTS = [
  { x: -10, y: -6 },
  { x: 10, y: -6 },
  { x: -5, y: 6 },
  { x: 5, y: 6 },
]

/** Where a limb's lower part joins its upper part. */
export const LIMB_JOINT = { x: 0, y: 14 }

/** A limb's parts hang from the middle of their top edge. */
export const LIMB_PIVOT = { x: 0.5, y: 0 }

/** `Base` with a script that moves the torso and swings all eight joints of its limbs. */
export function walking<Base extends Class<Body>>(Base: Base) {
  return class Walker extends bouncing(Base) {
    limbs: { upper: Body; lower: Body }[] = []
    stride = 0

    override process(dt: number): void {
      super.process(dt)
      this.stride += (4 + Math.abs(this.vx) / 20) * dt
      let swing = 0.7 * Math.sin(this.stride)
      for (const { upper, lower } of this.limbs) {
        upper.rotation = swing
        lower.rotation = 0.3 + swing / 2
        swing = -swing
      }
    }
  }
}

/** The state of a part: a point off its joint, in world space, which depends on every transform above it. */
export function tipOf({ a, b, c, d, tx, ty }: Record<'a' | 'b' | 'c' | 'd' | 'tx' | 'ty', number>): number[] {
  return [tx + 10 * (a + c), ty + 10 * (b + d)]
}
