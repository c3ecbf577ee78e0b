import { fasterPeer, type Result, resultOf } from '../result.ts'
import type { Race } from './race.ts'

const whole = (value: number): string => Math.round(value).toLocaleString('en')
const figure = (value: number): string => (value >= 100 ? whole(value) : value.toPrecision(3))

/** Lines up rows of cells: the first column to the left, and the rest to the right. */
export function table(rows: string[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)))
  const pad = (cell: string, column: number) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[column]))
  return rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd()).join('\n')
}

/** The last column: speed against the faster ordinary peer, or else the growth from a tenth of the size. */
function comparison(results: Result[]): { heading: string; ratio(result: Result): number | undefined } {
  const peer = fasterPeer(results)
  if (peer) return { heading: `speed vs ${peer.contender}`, ratio: ({ median }) => peer.median / median }
  return {
    heading: results.some(({ role }) => role === 'tenth') ? 'time vs tenth' : '',
    ratio({ contender, median }) {
      const tenth = resultOf(results, `${contender}-tenth`)
      return tenth && median / tenth.median
    },
  }
}

function verdict({ value, met }: Race['targets'][number]): string {
  return value === undefined ? 'not measured' : `${figure(value)}, ${met ? 'met' : 'MISSED'}`
}

export function describeRace({ id, title, results, targets, faults }: Race): string {
  const compared = comparison(results)
  const headings = ['', 'median ms', 'spread', 'p99 ms', 'runs', 'draws', 'quads', 'kB sent', 'ms sending']
  const rows = results.map((result) => {
    const { contender, role, median, spread, p99, runs, gl } = result
    const ratio = compared.ratio(result)
    return [
      role === 'fast path' ? `(${contender})` : contender,
      figure(median),
      `${whole(spread * 100)}%`,
      figure(p99),
      whole(runs),
      whole(gl.drawCalls),
      whole(gl.quads),
      whole(gl.uploadedBytes / 1000),
      gl.uploadMs.toFixed(3),
      ratio === undefined ? '' : `${figure(ratio)}x`,
    ]
  })
  return [
    `${id}: ${title}`,
    table([[...headings, compared.heading], ...rows]),
    ...targets.map((target) => `  Target, ${target.goal}: ${verdict(target)}`),
    ...faults.map((fault) => `  FAULT: ${fault}`),
  ].join('\n')
}

export function describeTargets(races: Race[]): string {
  const rows = races.flatMap(({ id, targets, faults }) =>
    targets.map((target) => [`${id}: ${target.goal}`, faults.length > 0 ? 'FAULT' : verdict(target)]),
  )
  return table([['Targets, on wasm', ''], ...rows])
}
