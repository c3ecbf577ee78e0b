import { type Body, type Class, launched, type Mover, scatter, seededRandom } from '../../stages/movers.ts'

const COUNT = 2_000
const NAMES = ['Archer', 'Goblin', 'Knight', 'Slime', 'Wizard', 'Wolf', 'Troll', 'Bat']

export const FONT = { family: 'sans-serif', size: 16, characters: 'HP 0123456789' }

interface Caption extends Body {
  text: string
}

export interface Counter extends Caption {
  value: number
  stride: number
  process(): void
}

/** `Base` with a script that shows another number on every frame, of one to five digits. */
export function counting<Base extends Class<Caption>>(Base: Base) {
  return class Counting extends Base {
    value = 0
    stride = 0

    process(): void {
      this.value = (this.value + this.stride) % 20_000
      this.text = `HP ${this.value}`
    }
  }
}

export function placeCounters<Item extends Counter>(create: () => Item): Item[] {
  const random = seededRandom(2)
  return scatter(COUNT).map(({ x, y }) =>
    Object.assign(create(), { x, y, value: Math.floor(random() * 20_000), stride: 1 + Math.floor(random() * 300) }),
  )
}

export function countAll(counters: Counter[]): void {
  for (let i = 0; i < counters.length; i++) counters[i].process()
}

export function shownBy(counters: Counter[]): number[] {
  return counters.flatMap(({ x, y, text }) => [x, y, Number(text.slice('HP '.length))])
}

/** Sprites and their names, made in turn. */
export function placePairs(createSprite: () => Mover, createName: (text: string) => Mover): Mover[] {
  return scatter(COUNT).flatMap((spawn, i) => [
    launched(createSprite(), spawn),
    launched(createName(NAMES[i % NAMES.length]), spawn),
  ])
}
