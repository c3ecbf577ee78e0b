#!/usr/bin/env node
// The `ironbark` command.
import { reasonOf } from '../../core/errors.ts'
import { newGame } from './new-game.ts'

const USAGE = 'Usage: ironbark new <folder>\n\nWrites a small game to start from. It never overwrites a file.'

const args = process.argv.slice(2)
const [command, folder] = args

if (args.length === 0 || args.includes('--help') || args.includes('-h')) {
  console.log(USAGE)
} else if (command !== 'new' || args.length !== 2 || /^(-|$)/.test(folder)) {
  console.error(USAGE)
  process.exitCode = 2
} else {
  try {
    await newGame(folder)
    console.log(`Made a game in ${folder}. In that folder, run:\n\n  npm install\n  npm start`)
  } catch (error) {
    console.error(reasonOf(error))
    process.exitCode = 1
  }
}
