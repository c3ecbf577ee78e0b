export type SecondMode = 'add' | 'multiply'

export const modeAt = (index: number, second: SecondMode): SecondMode | 'normal' => (index % 2 ? second : 'normal')
