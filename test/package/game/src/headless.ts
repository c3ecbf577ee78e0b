import { createGame, type Vector2 } from 'ironbark'
import { Level } from './level.js'

// @ts-expect-error This would compile if the installed declarations had decayed to `any`.
export const notAVector: Vector2 = 'text'

const game = await createGame({ main: Level, assetRoot: 'public' })
game.step(3)
const { hero } = game.scene as Level
console.log(JSON.stringify({ kernel: game.kernel, frames: hero.framesLived, x: hero.globalPosition.x }))
game.destroy()
