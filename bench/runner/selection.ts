import { readdirSync } from 'node:fs'
import { flockGauge } from '../gauges/flock.ts'
import type { Gauge } from '../gauges/gauge.ts'
import { memoryGauges } from '../gauges/memory.ts'
import { sized } from '../sizes.ts'
import { within } from '../targets.ts'
import { type Contender, contendersOf, type Workload } from '../workload.ts'

export interface Selected {
  workload: Workload
  contenders: Contender[]
}

async function loadWorkloads(): Promise<Workload[]> {
  const root = new URL('../workloads/', import.meta.url)
  const folders = readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory())
  const modules = await Promise.all(folders.map(({ name }) => import(new URL(`${name}/index.ts`, root).href)))
  return modules.flatMap((module) => module.default)
}

/** Adds the workload's own revision, and the one asked for, which today's engine may trail by a tenth at most. */
function withRevisions(workload: Workload, against?: string): Selected {
  const contenders = contendersOf(workload)
  const asked = against === undefined || workload.isInternal ? [] : [against]
  const names = new Set(workload.against === undefined ? asked : [workload.against, ...asked])
  return {
    workload: { ...workload, targets: [...workload.targets, ...asked.map((name) => within(1.1, name))] },
    contenders: [...contenders, ...[...names].map((id): Contender => ({ ...contenders[0], id, role: 'revision' }))],
  }
}

/**
 * The workloads and gauges that a filter names exactly, or else whose id contains it, with the contenders named. An
 * empty list chooses all. Gauges have contenders of their own, so naming any leaves them out.
 */
export async function select(filters: string[], contenderIds: string[], size?: number, against?: string) {
  const all = [...(await loadWorkloads()), ...memoryGauges, flockGauge]
  const matching = (filter: string): (Workload | Gauge)[] => {
    const exact = all.filter(({ id }) => id === filter)
    const found = exact.length > 0 ? exact : all.filter(({ id }) => id.includes(filter))
    if (found.length === 0) throw new Error(`No workload matches "${filter}". There are: ${idsOf(all).join(', ')}.`)
    return found
  }
  const chosen = filters.length > 0 ? [...new Set(filters.flatMap(matching))] : all
  const races = chosen.filter((each) => 'ironbark' in each).map((each) => withRevisions(sized(each, size), against))

  const known = idsOf(races.flatMap(({ contenders }) => contenders))
  const unknown = contenderIds.find((id) => !known.includes(id))
  if (unknown !== undefined)
    throw new Error(`"${unknown}" is no contender here. There are: ${known.join(', ') || 'none'}.`)
  const fixed = size !== undefined && chosen.find((each) => !('atSize' in each))
  if (fixed) throw new Error(`"${fixed.id}" has only one size.`)

  const isChosen = ({ id }: Contender): boolean =>
    contenderIds.length === 0 || contenderIds.includes(id) || id === against
  const selection: Selected[] = races
    .map(({ workload, contenders }) => ({ workload, contenders: contenders.filter(isChosen) }))
    .filter(({ contenders }) => contenders.length > 0)
  return { selection, gauges: contenderIds.length > 0 ? [] : chosen.filter((each) => 'read' in each) }
}

function idsOf(items: { id: string }[]): string[] {
  return [...new Set(items.map(({ id }) => id))]
}
