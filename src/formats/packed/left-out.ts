const MOST_LINES_SHOWN = 100

/** Something in a file, or in a packed branch, that the scene does not have. */
export interface LeftOut {
  /** From the asset root. For a packed branch, the path of the node. */
  readonly file: string
  /** From 1, where the format has lines. */
  readonly line?: number
  readonly message: string
}

export function describeLeftOut({ file, line, message }: LeftOut): string {
  return `${file}${line ? `:${line}` : ''}: ${message}`
}

export function warnOfLeftOut(leftOut: readonly LeftOut[], work = 'loading'): void {
  const lines = leftOut.slice(0, MOST_LINES_SHOWN).map(describeLeftOut)
  if (leftOut.length > lines.length) lines.push(`And ${leftOut.length - lines.length} more, all listed in leftOut.`)
  if (lines.length > 0) console.warn(`Left out while ${work}:\n${lines.join('\n')}`)
}
