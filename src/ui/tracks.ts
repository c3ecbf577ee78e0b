// How the cells of a box, or the columns or rows of a grid, share a length.

export interface Track {
  readonly minimum: number
  /** Its share of the spare length. 0 keeps it at its minimum. */
  readonly weight: number
}

/** Keeps a third of 300 from rounding down to 99. */
const SLACK = 1e-6

export const gapsBetween = (count: number, separation: number): number => separation * Math.max(0, count - 1)

export function totalLength(tracks: readonly Track[], separation: number): number {
  return tracks.reduce((sum, { minimum }) => sum + minimum, 0) + gapsBetween(tracks.length, separation)
}

/** The tracks that stretch, and the length that they share. One whose share is under its minimum keeps that instead. */
function stretching(tracks: readonly Track[], length: number): [stretched: Set<Track>, shared: number] {
  const neediestFirst = tracks.filter(({ weight }) => weight > 0)
  neediestFirst.sort((a, b) => b.minimum / b.weight - a.minimum / a.weight)
  const stretched = new Set(neediestFirst)
  let shared = length - totalLength(tracks, 0) + totalLength(neediestFirst, 0)
  let weights = neediestFirst.reduce((sum, { weight }) => sum + weight, 0)
  for (const track of neediestFirst) {
    if ((shared * track.weight) / weights + SLACK >= track.minimum) break
    stretched.delete(track)
    shared -= track.minimum
    weights -= track.weight
  }
  return [stretched, shared]
}

/** Whole pixels, with the fractions carried forward. The last track that stretches takes what is left. */
export function shareByWeight(tracks: readonly Track[], length: number): number[] {
  const [stretched, shared] = stretching(tracks, length)
  const weights = tracks.reduce((sum, track) => sum + (stretched.has(track) ? track.weight : 0), 0)
  let [weightSoFar, given, left] = [0, 0, stretched.size]
  return tracks.map((track) => {
    if (!stretched.has(track)) return track.minimum
    weightSoFar += track.weight
    const end = --left === 0 ? shared : Math.floor((shared * weightSoFar) / weights + SLACK)
    const share = Math.max(track.minimum, end - given)
    given += share
    return share
  })
}

/** Whole pixels, with one more for each of the first tracks while any are left. */
export function shareEqually(tracks: readonly Track[], length: number): number[] {
  const [stretched, shared] = stretching(tracks, length)
  const share = Math.floor(shared / stretched.size)
  let odd = Math.floor(shared) - share * stretched.size
  return tracks.map((track) => Math.max(track.minimum, stretched.has(track) ? share + Number(odd-- > 0) : 0))
}

/** Where each of these lengths starts. */
export function startsOf(lengths: readonly number[], separation: number): number[] {
  let next = 0
  return lengths.map((length) => {
    const start = next
    next += length + separation
    return start
  })
}
