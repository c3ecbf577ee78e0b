import { checkChoice } from '../../core/checks.ts'
import { type GrowDirection, growthBefore } from './alignment.ts'
import { AXES } from './axes.ts'
import type { LayoutBox } from './layout-box.ts'

/** The left, top, right and bottom anchors of each. */
const PRESETS = {
  topLeft: [0, 0, 0, 0],
  topRight: [1, 0, 1, 0],
  bottomLeft: [0, 1, 0, 1],
  bottomRight: [1, 1, 1, 1],
  centerLeft: [0, 0.5, 0, 0.5],
  centerTop: [0.5, 0, 0.5, 0],
  centerRight: [1, 0.5, 1, 0.5],
  centerBottom: [0.5, 1, 0.5, 1],
  center: [0.5, 0.5, 0.5, 0.5],
  leftWide: [0, 0, 0, 1],
  topWide: [0, 0, 1, 0],
  rightWide: [1, 0, 1, 1],
  bottomWide: [0, 1, 1, 1],
  vCenterWide: [0.5, 0, 0.5, 1],
  hCenterWide: [0, 0.5, 1, 0.5],
  fullRect: [0, 0, 1, 1],
} as const

/** A place in the parent: a corner, the middle of a side, the centre, a band, or all of it. */
export type AnchorPreset = keyof typeof PRESETS

const presetNames = (): AnchorPreset[] => Object.keys(PRESETS) as AnchorPreset[]

export function presetOf({ anchors }: LayoutBox): AnchorPreset | null {
  return presetNames().find((name) => PRESETS[name].every((anchor, side) => anchor === anchors[side])) ?? null
}

function growthFrom(near: number, far: number): GrowDirection {
  return far === 0 ? 'end' : near === 1 ? 'begin' : 'both'
}

/** A size that was set survives on each axis that the preset does not stretch. */
export function applyPreset(box: LayoutBox, preset: AnchorPreset, margin: number): void {
  const anchors = PRESETS[checkChoice('anchorPreset', preset, presetNames())]
  const { offsets } = box
  for (const near of AXES) {
    const far = near + 2
    const length = box.anchors[near] === box.anchors[far] ? offsets[far] - offsets[near] : 0
    box.grow[near] = growthFrom(anchors[near], anchors[far])
    const before = growthBefore(box.grow[near])
    const isStretched = anchors[near] !== anchors[far]
    // The added zeros keep -0 out of `offsets`.
    offsets[near] = isStretched ? margin : margin * (1 - 2 * before) - length * before + 0
    offsets[far] = isStretched ? 0 - margin : offsets[near] + length
  }
  box.anchors = [...anchors]
  box.rearrange()
}
