// Reads and writes members' properties by name. A JS engine compiles `member[name]` to a plain access only while that
// place in the source sees one name, so names are dealt over identical places. Those that come too late share the last.
// The arms must stay identical. With one in their place, a frame of 10,000 members and four columns takes 3 times as long.

/** A node, as a job sees it. */
export type Member = Record<string, number>

const sites = /* @__PURE__ */ new Map<string, number>()

export function siteOf(name: string): number {
  if (!sites.has(name)) sites.set(name, sites.size)
  return sites.get(name)!
}

// prettier-ignore
export function read(member: Member, name: string, site: number): number {
  switch (site) {
    case 0: return member[name]
    case 1: return member[name]
    case 2: return member[name]
    case 3: return member[name]
    case 4: return member[name]
    case 5: return member[name]
    case 6: return member[name]
    default: return member[name]
  }
}

// prettier-ignore
export function write(member: Member, name: string, site: number, value: number): number {
  switch (site) {
    case 0: return (member[name] = value)
    case 1: return (member[name] = value)
    case 2: return (member[name] = value)
    case 3: return (member[name] = value)
    case 4: return (member[name] = value)
    case 5: return (member[name] = value)
    case 6: return (member[name] = value)
    default: return (member[name] = value)
  }
}
