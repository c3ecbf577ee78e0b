// A box that grows around points, as four numbers in a row: left, top, right and bottom.

export const EMPTY_BOX: readonly number[] = [Infinity, Infinity, -Infinity, -Infinity]

export function stretchBox(words: Float64Array, box: number, x: number, y: number): void {
  words[box] = Math.min(words[box], x)
  words[box + 1] = Math.min(words[box + 1], y)
  words[box + 2] = Math.max(words[box + 2], x)
  words[box + 3] = Math.max(words[box + 3], y)
}
