// Scripts that hold state in every way that a game might.
import { connectMethod, declareProperties, Hitbox, Node, Node2D, Random, Signal, Sprite2D, Timer, v } from 'ironbark'

/** What varies from one construction to the next. */
export const dice = new Random(1)
export const SETTINGS = { difficulty: 2 }
const KINDS = [{ speed: 1 }, { speed: 2 }, { speed: 3 }]

export class Item {
  count = 1
  next: Item | null = null
  holder: Node | null = null
}

export class Bag extends Array<Item> {
  capacity = 4
}

export class Tally extends Map<string, number> {
  total = 0
  override set(key: string, count: number) {
    this.total += count
    return super.set(key, count)
  }
}

export class Health {
  readonly changed = new Signal<[left: number]>()
  #left = 10
  get left() {
    return this.#left
  }
  set left(left: number) {
    this.#left = left
  }
  hurt() {
    this.changed.emit(--this.#left)
  }
}

export class Cooldown {
  left = 3
  constructor(readonly onDone: () => void) {}
  tick() {
    if (--this.left % 3 === 0) this.onDone()
  }
}

export class Fighter extends Node2D {
  static {
    declareProperties(this, {
      '#ammo': { get: (fighter) => fighter.#ammo, set: (fighter, ammo: number) => (fighter.#ammo = ammo) },
    })
  }
  readonly hitbox = new Hitbox(this, { radius: dice.int(4, 5) })
  readonly body = this.add(new Sprite2D({ flipH: dice.chance(0.5) }))
  readonly health = new Health()
  readonly cooldown = new Cooldown(() => this.#ammo--)
  readonly settings = SETTINGS
  kind = dice.pick(KINDS)
  isElite = dice.chance(0.1)
  bag = new Bag()
  tally = new Tally()
  rng = new Random(7)
  worn: Item | null = null
  friend: Node | null = null
  born = new Date(0)
  hits = 0
  lowest = 10
  #ammo = 6

  constructor() {
    super()
    this.zIndex = dice.int(0, 1)
    this.hitbox.entered.connect(() => this.hits++)
    this.health.changed.connect((left) => (this.lowest = left))
  }

  get ammo() {
    return this.#ammo
  }

  override process() {
    this.cooldown.tick()
    if (this.rng.chance(0.5)) this.health.hurt()
  }
}

/** Builds itself in `ready`. Put it at the root of a scene, where what it owns is saved. */
export class Camp extends Node2D {
  tent!: Sprite2D
  sensor!: Hitbox
  rings = 0
  meals = 0
  log: string[] = []
  stores = new Bag()
  guide = new Item()

  override enterTree() {
    this.meals++
  }

  override ready() {
    this.rings = 0
    this.x += 5
    this.log.push('pitched')
    this.stores.push(new Item())
    this.guide = new Item()
    this.tent = this.add(new Sprite2D())
    this.sensor = new Hitbox(this, { size: v(9, 9), layer: 0, mask: 0 })
    const bell = this.add(new Timer({ waitTime: 0.07, autostart: true }))
    const guards = [1, 2].map((x) => this.add(Object.assign(new Fighter(), { x: x * 100 })))
    for (const child of [bell, ...guards]) child.owner = this.owner ?? this
    connectMethod(bell, 'timeout', this, 'ring')
  }

  ring() {
    this.guide.count = ++this.rings
  }
}

export const AWKWARD = { Item, Bag, Tally, Health, Cooldown, Fighter, Camp }
