import { startGame } from 'ironbark/browser'
import { options } from './options.ts'

await startGame(options)
