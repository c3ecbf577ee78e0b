import { Label, type Options, v } from 'ironbark'

export const GOLD = '#ffd866'
export const DIM = '#b9bfe0'

/** A label in the game's style, centred on its position by default. */
export const text = (options: Options<Label>): Label =>
  new Label({
    font: '"Avenir Next", "Trebuchet MS", "DejaVu Sans", sans-serif',
    fontWeight: 700,
    outlineWidth: 4,
    outlineColor: '#0a0718',
    textAlign: 'center',
    pivot: v(0.5, 0.5),
    ...options,
  })

/** As in 1:05. */
export const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`
