// Replays the recording on standard input with the kernel that the argument names, and prints the state.
import { text } from 'node:stream/consumers'
import { createGame, type KernelKind, Replay } from 'ironbark'
import { stateOf } from './meadow.ts'
import { headlessMeadow } from './record-meadow.ts'

const replay = new Replay(await text(process.stdin))
const game = await createGame(replay.attach({ ...headlessMeadow, kernel: process.argv[2] as KernelKind }))
await replay.play(game)
console.log(JSON.stringify({ kernel: game.kernel, state: stateOf(game) }))
