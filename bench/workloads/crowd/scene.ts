import { type Body, bouncing, type Class, launched, type Mover, scatter, seededRandom } from '../../stages/movers.ts'
import { twelveScripts } from './twelve-scripts.ts'

/** Sibling sprites, all in view, each moved by its own script. */
export interface Crowd {
  count: number
  /** Mixes twelve script classes, some of which rotate, in place of one. */
  varied?: boolean
  ySort?: boolean
}

/** Makes the crowd from scripted subclasses of `Base`, each constructed with `parameters`. */
export function populate<Parameters extends unknown[], Sprite extends Body>(
  { count, varied }: Crowd,
  Base: new (...parameters: Parameters) => Sprite,
  ...parameters: Parameters
): (Sprite & Mover)[] {
  const Plain: Class<Body> = Base
  const scripts = varied ? twelveScripts(Plain) : [bouncing(Plain)]
  const random = seededRandom(2)
  return scatter(count).map((spawn) => {
    const Script = scripts[Math.floor(random() * scripts.length)]
    return launched(new Script(...parameters), spawn) as Sprite & Mover
  })
}
