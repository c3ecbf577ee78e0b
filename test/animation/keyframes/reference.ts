// Keyframe sampling written the plain way, from the keys alone.
const TAU = 2 * Math.PI
const lerp = (a, b, t) => a + (b - a) * t

export const shortWay = (from, to) => to - from - TAU * Math.round((to - from) / TAU)

function ease(x, transition) {
  if (transition === 0) return 0
  if (transition >= 1) return x ** transition
  if (transition > 0) return 1 - (1 - x) ** (1 / transition)
  return x < 0.5 ? (2 * x) ** -transition / 2 : 1 - (2 - 2 * x) ** -transition / 2
}

/** Barry and Goldman's pyramid, with times counted from the second value's. */
function cubic([before, from, to, after], [t0, , t2, t3], t) {
  const a1 = t0 === 0 ? from : lerp(before, from, (t - t0) / -t0)
  const a2 = lerp(from, to, t / t2)
  const a3 = t3 === t2 ? to : lerp(to, after, (t - t2) / (t3 - t2))
  return lerp(lerp(a1, a2, (t - t0) / (t2 - t0)), lerp(a2, a3, t / t3), t / t2)
}

export function sampleKeys(keys, interpolation, time, wrapLength = 0): number {
  const laps = wrapLength ? [-2, -1, 0, 1, 2] : [0]
  const all = laps.flatMap((lap) => keys.map(([at, ...rest]) => [at + lap * wrapLength, ...rest]))
  const index = all.findLastIndex(([at]) => at <= time)
  if (index < 0) return all[0][1]
  if (index === all.length - 1 || interpolation === 'nearest') return all[index][1]
  const near = [all[index - 1] ?? all[index], all[index], all[index + 1], all[index + 2] ?? all[index + 1]]
  const times = near.map(([at]) => at - near[1][0])
  const values = near.map(([, value]) => value)
  if (interpolation.endsWith('Angle')) {
    values[0] = values[1] + shortWay(values[1], values[0])
    for (const i of [2, 3]) values[i] = values[i - 1] + shortWay(values[i - 1], values[i])
  }
  const progress = ease((time - near[1][0]) / times[2], near[1][2] ?? 1)
  if (interpolation.startsWith('linear')) return lerp(values[1], values[2], progress)
  return cubic(values as never, times as never, progress * times[2])
}
