// A JS engine remembers up to four classes at each call in the source. Past that it looks the method up on every call,
// which costs more than a typical script does. So script classes are dealt out over identical calls.
import { CALL_SITE_SHIFT, CALL_SITES } from '../kernel/index.ts'
import { NodeCallbacks } from './callbacks.ts'
import type { Node } from './node.ts'

const siteByClass = /* @__PURE__ */ new WeakMap<object, number>()
let scriptClasses = 0

export function callSiteOf(node: Node): number {
  const base = NodeCallbacks.prototype
  if (node.process === base.process && node.physicsProcess === base.physicsProcess) return 0
  let site = siteByClass.get(node.constructor)
  if (site === undefined) siteByClass.set(node.constructor, (site = scriptClasses++ % CALL_SITES))
  return site
}

export function callProcess(node: Node, flags: number, dt: number): unknown {
  // oxfmt-ignore
  switch ((flags >> CALL_SITE_SHIFT) & (CALL_SITES - 1)) {
    case 0: return node.process(dt)
    case 1: return node.process(dt)
    case 2: return node.process(dt)
    case 3: return node.process(dt)
    case 4: return node.process(dt)
    case 5: return node.process(dt)
    case 6: return node.process(dt)
    case 7: return node.process(dt)
    case 8: return node.process(dt)
    case 9: return node.process(dt)
    case 10: return node.process(dt)
    case 11: return node.process(dt)
    case 12: return node.process(dt)
    case 13: return node.process(dt)
    case 14: return node.process(dt)
    default: return node.process(dt)
  }
}

export function callPhysicsProcess(node: Node, flags: number, dt: number): unknown {
  // oxfmt-ignore
  switch ((flags >> CALL_SITE_SHIFT) & (CALL_SITES - 1)) {
    case 0: return node.physicsProcess(dt)
    case 1: return node.physicsProcess(dt)
    case 2: return node.physicsProcess(dt)
    case 3: return node.physicsProcess(dt)
    case 4: return node.physicsProcess(dt)
    case 5: return node.physicsProcess(dt)
    case 6: return node.physicsProcess(dt)
    case 7: return node.physicsProcess(dt)
    case 8: return node.physicsProcess(dt)
    case 9: return node.physicsProcess(dt)
    case 10: return node.physicsProcess(dt)
    case 11: return node.physicsProcess(dt)
    case 12: return node.physicsProcess(dt)
    case 13: return node.physicsProcess(dt)
    case 14: return node.physicsProcess(dt)
    default: return node.physicsProcess(dt)
  }
}
