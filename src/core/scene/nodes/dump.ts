import { Node2D } from './node2d.ts'
import type { Node } from './node.ts'

const rounded = (value: number): number => Math.round(value * 1000) / 1000

function facts(node: Node): (string | false)[] {
  const groups = node.getGroups()
  const general = [
    node.processMode !== 'inherit' && node.parent !== null && node.processMode,
    groups.length > 0 && `groups=${groups.join(',')}`,
    node.isQueuedForDeletion && 'queued',
  ]
  if (!(node instanceof Node2D)) return general
  const { x, y, rotation, scale, zIndex, visible } = node
  return [
    (x !== 0 || y !== 0) && `at ${rounded(x)},${rounded(y)}`,
    rotation !== 0 && `rotation=${rounded(rotation)}`,
    (scale.x !== 1 || scale.y !== 1) && `scale=${rounded(scale.x)},${rounded(scale.y)}`,
    zIndex !== 0 && `z=${zIndex}`,
    !visible && 'hidden',
    ...general,
  ]
}

/** A line for each node of a branch: its name, its class, and what differs from the defaults. */
export function dumpBranch(top: Node): string {
  const lines: string[] = []
  const visit = (node: Node, indent: string): void => {
    lines.push(indent + [node.name, `(${node.constructor.name})`, ...facts(node)].filter(Boolean).join(' '))
    if (node.childCount > 0) for (const child of node.children) visit(child, `${indent}  `)
  }
  visit(top, '')
  return lines.join('\n')
}
