// How a control's box follows its place in the tree, and the requests that become offsets.
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import type { NodeRecord } from '../../core/scene/nodes/record.ts'
import { Scene } from '../../core/scene/nodes/scene.ts'
import { childRecords } from '../../core/scene/tree/slot-table.ts'
import { viewportOf } from '../../core/scene/view/viewport.ts'
import { defaultTheme } from '../theme/default-theme.ts'
import type { Theme } from '../theme/theme.ts'
import { growthBefore } from './alignment.ts'
import { AXES, type Axis, type Pair } from './axes.ts'
import { boxOf, type LayoutBox } from './layout-box.ts'

/** The theme that each box was last given from above. */
const handedDown = /* @__PURE__ */ new WeakMap<LayoutBox, Theme>()

/** Lays a box out in its parent control, at the origin of another 2D node, or else on the screen. */
export function attach(box: LayoutBox, parent: NodeRecord | null): void {
  const { control, host } = box
  box.clipTo(null)
  box.setParent(control.topLevel ? null : boxOf(parent))
  const followsNode = !control.topLevel && parent?.node instanceof Node2D && !(parent.node instanceof Scene)
  box.screen = host && !followsNode ? viewportOf(control) : null
  host?.watchScreen(box)
  box.remeasure()
  const theme = themeUnder(box, parent)
  if (theme !== (handedDown.get(box) ?? defaultTheme())) applyTheme(box, theme)
}

function themeUnder({ host }: LayoutBox, parent: NodeRecord | null): Theme {
  return boxOf(parent)?.inheritedTheme ?? host?.theme ?? defaultTheme()
}

const merged = (base: Theme, items: Partial<Theme> | null): Theme =>
  items ? Object.freeze({ ...base, ...items }) : base

/** Resolves the themes of a branch again. */
export function applyTheme(top: LayoutBox, themeAbove: Theme = themeUnder(top, top.record.parent)): void {
  const outermostFirst = [top]
  for (const box of outermostFirst) {
    const { control, record, inheritedTheme } = box
    const base = box === top ? themeAbove : boxOf(record.parent)!.inheritedTheme
    handedDown.set(box, base)
    box.inheritedTheme = merged(base, control.theme)
    box.theme = merged(box.inheritedTheme, control.themeOverrides)
    box.remeasure()
    if (box.inheritedTheme === inheritedTheme) continue
    for (const child of childRecords(record).map(boxOf)) if (child) outermostFirst.push(child)
  }
}

export function moveTo(box: LayoutBox, axis: Axis, start: number): void {
  if (box.parent?.list) return
  const shift = start - box.settle().span(axis)[0]
  box.offsets[axis] += shift
  box.offsets[axis + 2] += shift
  box.rearrange()
}

export function resizeTo(box: LayoutBox, size: Pair): void {
  if (box.parent?.list) return
  box.settle()
  for (const axis of AXES) {
    const [near, far] = box.edges(axis)
    const growth = size[axis] - (far - near)
    const before = growthBefore(box.grow[axis])
    box.offsets[axis] -= growth * before
    box.offsets[axis + 2] += growth * (1 - before)
  }
  box.rearrange()
}
