import { startGame } from 'ironbark/browser'
import { optionsFor } from './options.ts'

const project = await fetch('project.godot')
export const game = await startGame(optionsFor(await project.text()))
