// Each of the kernel's passes alone, on bare slots. This is the one workload that goes behind the public API.
import { ITEM, kernel, loadKernel, markDirty, MOVED, PROCESS, SCRIPT_ON } from '../../../src/core/kernel/index.ts'
import { TURNED, viewOf, views, Y_SORT } from '../../../src/core/kernel/index.ts'
import { VIEW } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { addBranches, COUNT, random, randomAngle, randomPriority } from './scene.ts'

function addItem(parent: number): number {
  const slot = kernel.createNode()
  views.drawFlags[slot] = ITEM
  place(slot)
  kernel.link(parent, slot)
  return slot
}

function place(slot: number): void {
  views.position[slot * 2] = random() * VIEW.width
  views.position[slot * 2 + 1] = random() * VIEW.height
  markDirty(slot, MOVED)
}

async function startTree({ kernel: kind }: Setting) {
  await loadKernel(kind)
  const root = kernel.createNode()
  const tree = kernel.createTree(root)
  return { root, tree, top: addItem(root) }
}

const origins = (slots: number[]): number[] =>
  slots.flatMap((slot) => [...views.origin.subarray(slot * 2, slot * 2 + 2)])

export async function move(setting: Setting): Promise<Trial> {
  const branches = addBranches((await startTree(setting)).top, addItem)
  return {
    prepare: () => branches.forEach(([top]) => place(top)),
    run: () => kernel.propagate(),
    state: () => origins(branches.flat()),
  }
}

export async function turn(setting: Setting): Promise<Trial> {
  const slots = addBranches((await startTree(setting)).top, addItem).flat()
  return {
    prepare() {
      for (const slot of slots) {
        views.pose[slot * 4] = randomAngle()
        markDirty(slot, MOVED | TURNED)
      }
    },
    run: () => kernel.propagate(),
    state: () => origins(slots),
  }
}

export async function sort(setting: Setting): Promise<Trial> {
  const { root, tree, top } = await startTree(setting)
  const slots = addBranches(top, addItem).flat()
  return {
    prepare() {
      for (const slot of slots) {
        views.flags[slot] |= SCRIPT_ON
        views.priority[slot * 2] = randomPriority()
        kernel.reviewProcessing(slot, PROCESS)
      }
    },
    run: () => void kernel.sortProcessList(tree, PROCESS),
    state: () =>
      // The root stands in the list too, as the start of its group.
      [...viewOf(Int32Array, kernel.processSlots(tree, PROCESS)).subarray(0, COUNT + 1)]
        .filter((slot) => slot !== root)
        .map((slot) => views.position[slot * 2]),
  }
}

export async function draw(setting: Setting): Promise<Trial> {
  const { root, top } = await startTree(setting)
  const layer = kernel.createLayer(false)
  const list = kernel.createDrawList(layer)
  views.ownLayer[root] = layer
  views.drawFlags[top] |= Y_SORT
  const slots = Array.from({ length: COUNT }, () => addItem(top))
  for (const slot of slots) kernel.resizeQuads(slot, 1)
  const [x, y] = [VIEW.width / 2, VIEW.height / 2]
  return {
    prepare() {
      slots.forEach(place)
      kernel.propagate()
    },
    run: () => void kernel.buildDrawList(list, x, y, x, y, -1),
    state: () => [...viewOf(Float32Array, kernel.drawStream(list, 0)).subarray(0, kernel.drawCount(list) * 2)],
  }
}

export async function flush(setting: Setting): Promise<Trial> {
  const { tree, top } = await startTree(setting)
  return {
    prepare: () => addBranches(top, addItem).forEach(([branch]) => kernel.queueFree(tree, branch)),
    run: () => void kernel.flushDeleteQueue(tree, false),
    state: () => [kernel.batchLength(), views.childCount[top]],
  }
}
