import { createGame } from 'ironbark'

// The first game of a realm settles its kernel, and each test file has a realm of its own.
const game = await createGame({ kernel: process.env.KERNEL as 'wasm' | 'js' })
game.destroy()
