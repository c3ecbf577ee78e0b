import { seededRandom } from '../../stages/movers.ts'

export const COUNT = 50_000
const BRANCH = 10

export const random = seededRandom()
export const randomAngle = (): number => random() * 2 * Math.PI
export const randomPriority = (): number => Math.floor(random() * 100)

/** Each branch is a binary tree, whose top comes first. */
export function addBranches<Item>(parent: Item, addItem: (parent: Item) => Item): Item[][] {
  return Array.from({ length: COUNT / BRANCH }, () => {
    const branch = [addItem(parent)]
    for (let i = 1; i < BRANCH; i++) branch.push(addItem(branch[(i - 1) >> 1]))
    return branch
  })
}
