// Carries values to and from a page as Playwright does. Both functions also run in the page, so they import nothing.

export function pack(root: unknown): string {
  const seen = new Map<object, number>()
  const visit = (value: any): unknown => {
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value
    if (typeof value === 'number') return ['number', Object.is(value, -0) ? '-0' : String(value)]
    if (typeof value !== 'object') return ['undefined']
    if (ArrayBuffer.isView(value)) return ['typed', Array.from(value as Uint8Array), value[Symbol.toStringTag]]
    if (seen.has(value)) return ['seen', seen.get(value)]
    seen.set(value, seen.size)
    const fields = Object.entries(value).map(([key, field]) => [key, visit(field)])
    return [Array.isArray(value) ? 'array' : 'object', fields]
  }
  return JSON.stringify(visit(root))
}

export function unpack(text: string): any {
  const seen: object[] = []
  const visit = (packed: any): unknown => {
    if (!Array.isArray(packed)) return packed
    const [kind, content, type] = packed
    if (kind === 'undefined') return undefined
    if (kind === 'number') return Number(content)
    if (kind === 'typed') return new globalThis[type](content)
    if (kind === 'seen') return seen[content]
    const value = kind === 'array' ? [] : {}
    seen.push(value)
    for (const [key, field] of content) value[key] = visit(field)
    return value
  }
  return visit(JSON.parse(text))
}
