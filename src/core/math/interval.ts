/** The last of `count` rising keys that is at most `value`, or 0 if none is. */
export function intervalAt(count: number, keyAt: (index: number) => number, value: number): number {
  let low = 0
  for (let high = count - 1; low < high;) {
    const middle = (low + high + 1) >> 1
    if (keyAt(middle) <= value) low = middle
    else high = middle - 1
  }
  return low
}
