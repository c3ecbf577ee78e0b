import { notQuadratic } from './targets.ts'
import type { Setting, Trial, Workload } from './workload.ts'

/** A workload that can be built at other sizes than the one that its targets are for. */
export interface Resizable extends Workload {
  size: number
  atSize(size: number): Resizable
}

export function resizable(size: number, describe: (size: number) => Workload): Resizable {
  return { ...describe(size), size, atSize: (other) => resizable(other, describe) }
}

/** The part of a workload that races Ironbark against itself at a tenth of the size. */
export function growing(
  size: number,
  start: (setting: Setting, size: number) => Promise<Trial>,
  target = notQuadratic,
) {
  return {
    ironbark: (setting: Setting) => start(setting, size),
    ironbarkTenth: (setting: Setting) => start(setting, Math.ceil(size / 10)),
    targets: [target],
  }
}

export const isResizable = (workload: Workload): workload is Resizable => 'atSize' in workload

/** A workload that has only one size stays as it is. */
export const sized = (workload: Workload, size?: number): Workload =>
  size !== undefined && isResizable(workload) ? workload.atSize(size) : workload

/** A count as titles show it. */
export const counted = (count: number): string => count.toLocaleString('en-US')
