import { DT, VIEW } from '../../stages/view.ts'

// A fountain. Each particle has its own speed and heading, falls, shrinks and fades.
export const BIRTHS_A_FRAME = 2000
export const LIFE_FRAMES = 100
export const AMOUNT = BIRTHS_A_FRAME * LIFE_FRAMES
export const LIFETIME = LIFE_FRAMES * DT
export const SOURCE = { x: VIEW.width / 2, y: VIEW.height - 200 }
export const SPEED = [150, 600] as const
/** Radians to either side of straight up. */
export const SPREAD = 0.7
export const GRAVITY = 400
export const LAST_SCALE = 0.25

/** Each engine draws its own random numbers, so they agree only on how many particles live, in tens of thousands. */
export const census = (alive: number): number[] => [Math.round(alive / 10_000)]
