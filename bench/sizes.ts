import type { Workload } from './workload.ts'

/** A workload that can be built at other sizes than the one that its targets are for. */
export interface Resizable extends Workload {
  size: number
  atSize(size: number): Workload
}

export function resizable(size: number, atSize: (size: number) => Workload): Resizable {
  return { ...atSize(size), size, atSize }
}

export const isResizable = (workload: Workload): workload is Resizable => 'atSize' in workload

/** A count as titles show it. */
export const counted = (count: number): string => count.toLocaleString('en-US')
