import type { Reading } from '../gauges/gauge.ts'
import { fasterPeer, type Finding, type Result, resultOf } from '../result.ts'
import type { Race } from './race.ts'

export const whole = (value: number): string => Math.round(value).toLocaleString('en')
const figure = (value: number): string => (value >= 100 ? whole(value) : value.toPrecision(3))

/** Lines up rows of cells: the first column to the left, and the rest to the right. */
export function table(rows: string[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)))
  const pad = (cell: string, column: number) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[column]))
  return rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd()).join('\n')
}

/** Each column's cell for one contender. A column that has none for anybody is left out. */
function cellsOf(result: Result, all: Result[]): Record<string, string | undefined> {
  const { contender, role, median, spread, p99, slowest, runs, drawn, garbage, gl } = result
  const [peer, tenth, copy] = [fasterPeer(all), resultOf(all, `${contender}-tenth`), resultOf(all, 'copy')]
  return {
    '': role === 'fast path' ? `(${contender})` : contender,
    'median ms': figure(median),
    spread: `${whole(spread * 100)}%`,
    'p99 ms': figure(p99),
    'max ms': figure(slowest),
    runs: whole(runs),
    'ms until drawn': drawn === undefined ? undefined : figure(drawn),
    'kB garbage': garbage === undefined ? undefined : (garbage / 1000).toFixed(1),
    draws: whole(gl.drawCalls),
    quads: whole(gl.quads),
    'kB sent': whole(gl.uploadedBytes / 1000),
    'ms sending': gl.uploadMs.toFixed(3),
    [`speed vs ${peer?.contender}`]: peer && `${figure(peer.median / median)}x`,
    'time vs tenth': tenth && `${figure(median / tenth.median)}x`,
    'time vs copy': copy && `${figure(median / copy.median)}x`,
  }
}

function verdict({ value, met }: Finding['targets'][number]): string {
  return value === undefined ? 'not measured' : `${figure(value)}, ${met ? 'met' : 'MISSED'}`
}

function describe({ id, title, targets, faults = [] }: Finding, rows: Record<string, string | undefined>[]): string {
  const headings = Object.keys(rows[0] ?? {}).filter((heading) => rows.some((row) => row[heading] !== undefined))
  return [
    `${id}: ${title}`,
    table([headings, ...rows.map((row) => headings.map((heading) => row[heading] ?? ''))]),
    ...targets.map((target) => `  Target, ${target.goal}: ${verdict(target)}`),
    ...faults.map((fault) => `  FAULT: ${fault}`),
  ].join('\n')
}

export function describeRace(race: Race): string {
  const rows = race.results.map((result) => cellsOf(result, race.results))
  return describe(race, rows)
}

export function describeReading(reading: Reading): string {
  const rows = Object.entries(reading.figures).map(([contender, figures]) => ({
    '': contender,
    ...Object.fromEntries(Object.entries(figures).map(([heading, value]) => [heading, figure(value)])),
  }))
  return describe(reading, rows)
}

export function describeTargets(findings: Finding[]): string {
  const rows = findings.flatMap(({ id, targets, faults = [] }) =>
    targets.map((target) => [`${id}: ${target.goal}`, faults.length > 0 ? 'FAULT' : verdict(target)]),
  )
  return table([['Targets, on wasm', ''], ...rows])
}
