import { startGame } from 'ironbark/browser'
import { Level } from './level.js'

// A top-level await can deadlock a bundle whose lazy chunks import from its entry chunk, so the test game has one.
const game = await startGame({ main: Level, viewport: { width: 640, height: 360 } })
document.body.dataset.kernel = game.kernel
