import { readdirSync } from 'node:fs'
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

/**
 * The workloads that a filter names exactly, or else whose id contains it, with the contenders named. An empty list
 * chooses all.
 */
export async function select(filters: string[], contenderIds: string[]): Promise<Selected[]> {
  const all = await loadWorkloads()
  const matching = (filter: string): Workload[] => {
    const exact = all.filter(({ id }) => id === filter)
    const found = exact.length > 0 ? exact : all.filter(({ id }) => id.includes(filter))
    if (found.length === 0) throw new Error(`No workload matches "${filter}". There are: ${idsOf(all).join(', ')}.`)
    return found
  }
  const workloads = filters.length > 0 ? [...new Set(filters.flatMap(matching))] : all

  const known = idsOf(workloads.flatMap(contendersOf))
  const unknown = contenderIds.find((id) => !known.includes(id))
  if (unknown !== undefined) throw new Error(`"${unknown}" is no contender here. There are: ${known.join(', ')}.`)

  const isChosen = ({ id }: Contender): boolean => contenderIds.length === 0 || contenderIds.includes(id)
  return workloads
    .map((workload) => ({ workload, contenders: contendersOf(workload).filter(isChosen) }))
    .filter(({ contenders }) => contenders.length > 0)
}

function idsOf(items: { id: string }[]): string[] {
  return [...new Set(items.map(({ id }) => id))]
}
