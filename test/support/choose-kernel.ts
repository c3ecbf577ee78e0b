import { createGame } from 'ironbark'

// The first game settles the kernel, and each test file has the engine's modules to itself.
const game = await createGame({ kernel: process.env.KERNEL as 'wasm' | 'js' })
game.destroy()
