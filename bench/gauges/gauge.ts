import type { Finding } from '../result.ts'
import type { Venue } from '../runner/lane.ts'

/** A measurement that is not the time of a run. */
export interface Gauge {
  id: string
  title: string
  read(venue: Venue): Promise<Pick<Reading, 'figures' | 'targets'>>
}

export interface Reading extends Finding {
  /** By contender, and then by a name that gives the unit. */
  figures: Record<string, Record<string, number>>
}
