import type { Crowd } from '../crowd/scene.ts'

export type SecondMode = 'add' | 'multiply'

export const CROWD: Crowd = { count: 10_000 }

export const modeAt = (index: number, second: SecondMode): SecondMode | 'normal' => (index % 2 ? second : 'normal')
