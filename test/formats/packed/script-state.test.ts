// What a script holds comes back as it was, or the pack is refused by name.
import {
  AudioPlayer,
  Camera2D,
  checkProperty,
  ColorRect,
  connectMethod,
  declareProperties,
  declareResource,
  Node,
  Node2D,
  PackedScene,
  packedScene,
  Particles2D,
  Random,
  Scene,
  sceneClasses,
  sceneFromJson,
  sceneToJson,
  sfx,
  Sprite2D,
  tex,
  Texture,
  Timer,
  v,
} from 'ironbark'
import { CircleShape2D, CollisionShape2D, physics, PinJoint2D, RigidBody2D } from 'ironbark/physics'
import { minifySync } from 'vite'
import { expect, test } from 'vitest'
import { gameWith, png } from '../../resources/assets/support.ts'
import { toneBytes } from '../../services/audio/tone.ts'
import { AWKWARD, Camp, Fighter, Item, SETTINGS } from './awkward-scripts.ts'
import { everything, jsonOf, own, throughJson } from './support.ts'

const start = (classes = {}, files = {}) =>
  gameWith(files, { modules: [physics(), everything({ ...AWKWARD, ...classes })] })
const copyOf = <T extends Node>(node: T) => PackedScene.pack(node).instantiate() as T

test('each copy’s hitbox is its own, and calls its own listeners', async () => {
  const game = await start()
  const scene = PackedScene.pack(new Fighter())
  const [a, b, far] = [0, 1, 500].map((x) => game.scene.add(Object.assign(scene.instantiate(Fighter), { x })))
  game.step()
  expect([a, b, far].map(({ hits }) => hits)).toEqual([1, 1, 0])
  expect([a.hitbox.node, a.settings]).toEqual([a, SETTINGS])
  expect(a.settings).toBe(SETTINGS)
})

test('values that vary from one construction to the next all come back, however rare', async () => {
  const { tree } = await start()
  const traits = (it: Fighter) => [it.isElite, it.kind, it.zIndex, it.body.flipH, it.hitbox.radius]
  for (let i = 0; i < 60; i++) {
    const fighter = new Fighter()
    expect(traits(await throughJson(fighter, tree))).toEqual(traits(fighter))
  }
})

test('a base scene’s later changes still reach a script’s instance that was saved before them', async () => {
  class Door extends Node2D {
    width = 1
  }
  const { tree } = await start({ Door })
  const [narrow, wide] = [1, 2].map((width) => jsonOf(Object.assign(new Door(), { width }), tree))
  const before = await start({ Door }, { 'door.json': narrow })
  const placed = (await before.tree.assets.load(packedScene('door.json'))).instantiate(Door)
  placed.x = 7
  const after = await start({ Door }, { 'door.json': wide })
  const copy = (await sceneFromJson(jsonOf(placed, before.tree), after.tree)).instantiate(Door)
  expect([copy.x, copy.width]).toEqual([7, 2])
})

test('a class with fixed defaults stores only its differences, and keeps two fields on one object', async () => {
  class Rack extends Node2D {
    static {
      declareProperties(this, {}, { fixedDefaults: true })
    }
    stand = this.add(new Sprite2D())
    speed = 1
    slots = [{ uses: 0 }, { uses: 0 }]
    chosen = this.slots[0]
  }
  const { tree } = await start({ Rack })
  const rack = new Rack()
  rack.chosen = rack.slots[1]
  expect(jsonOf(rack, tree).names.sort()).toEqual(['chosen', 'slots'])
  const copy = await throughJson(rack, tree)
  expect(copy.slots.indexOf(copy.chosen)).toBe(1)
})

test('a range may depend on a property that is declared later', async () => {
  class Meter extends Node {
    static {
      declareProperties(this, { level: { kind: 'integer', max: (meter) => meter.most } })
    }
    most = 8
    #level = 0
    get level() {
      return this.#level
    }
    set level(level: number) {
      this.#level = checkProperty(this, 'level', level)
    }
  }
  const { tree } = await start({ Meter })
  expect((await throughJson(Object.assign(new Meter(), { most: 16, level: 12 }), tree)).level).toBe(12)
})

test('a saved game goes through storage, and text or a missing tree is named', async () => {
  const game = await start()
  own(game.scene, new Camp({ name: 'Camp' }), game.scene)
  game.step(20)
  const { rings } = game.scene.getNode('Camp', Camp)
  game.tree.storage.set('level', sceneToJson(PackedScene.pack(game.scene), game.tree))
  void game.tree.changeScene(await sceneFromJson(game.tree.storage.get('level', null), game.tree))
  const old = game.scene
  game.tree.paused = true
  game.step()
  expect([old.isFreed, rings > 2, game.scene.getNode('Camp', Camp).rings]).toEqual([true, true, rings])
  await expect(sceneFromJson('{}', game.tree)).rejects.toThrow('JSON.parse')
  expect(() => sceneToJson(PackedScene.pack(new Node()), undefined as never)).toThrow('game.tree')
})

class Knight extends Node2D {
  shield = this.add(new ColorRect())
  constructor() {
    super({ groups: ['armed'] })
    connectMethod(this.shield, 'renamed', this, 'requestReady')
  }
}

test('a constructor’s child, group and connection stay gone', async () => {
  const { tree } = await start({ Knight })
  const [bare, idle] = [new Knight(), new Knight()]
  bare.shield.free()
  bare.removeFromGroup('armed')
  const copy = await throughJson(bare, tree)
  expect([copy.childCount, copy.shield.isFreed, copy.getGroups()]).toEqual([0, true, []])
  connectMethod(idle.shield, 'renamed', idle, 'queueFree').disconnect()
  expect((await throughJson(idle, tree)).shield.renamed.connectionCount).toBe(1)
  class Loose extends Node {
    readonly link = connectMethod(this, 'renamed', this, 'requestReady')
    static {
      declareProperties(this, { link: { stored: false } })
    }
  }
  const loose = new Loose()
  loose.link.disconnect()
  expect(copyOf(loose).renamed.connectionCount).toBe(0)
})

test('a constructor’s child that `ready` frees is there for a copy’s `ready` too', async () => {
  class Sketch extends Node2D {
    guide = this.add(new Node2D())
    override ready() {
      this.x = this.guide.x + 3
      this.guide.free()
    }
  }
  const { scene } = await start()
  const copy = scene.add(copyOf(scene.add(new Sketch())))
  expect([copy.x, copy.childCount]).toEqual([3, 0])
})

test('edits to a constructor’s child survive a build with other class names and a new sibling', async () => {
  const { tree } = await start({ Knight })
  const knight = new Knight()
  knight.shield.width = 9
  const json = jsonOf(knight, tree)
  class Box extends ColorRect {}
  class Later extends Node2D {
    plume = this.add(new Sprite2D())
    shield = this.add(new Box())
  }
  const copy = (await sceneFromJson(json, (await start({ Knight: Later })).tree)).instantiate(Later)
  expect([copy.shield.width, copy.childCount]).toEqual([9, 2])
})

test('a file needs no names for what only a constructor makes', async () => {
  class Crate extends RigidBody2D {
    picture = this.add(new Sprite2D({ texture: Texture.fromImage({ width: 2, height: 2 } as never) }))
    outline = this.add(new CollisionShape2D({ shape: new CircleShape2D({ radius: 3 }) }))
    contents = new Item()
  }
  const { tree } = await gameWith({}, { modules: [physics(), sceneClasses({ Crate })] })
  const crate = new Crate()
  expect((await throughJson(crate, tree)).picture.texture!.width).toBe(2)
  crate.outline.shape = new CircleShape2D({ radius: 4 })
  expect(() => jsonOf(crate, tree)).toThrow(/cannot save "shape": The game has no name for a CircleShape2D/)
})

test('what `ready` adds and owns is not doubled, and what it does not own is listed', async () => {
  const game = await start()
  let camp = game.scene.add(new Camp())
  camp.getChild(2).free()
  camp.getChild(2).name = 'Survivor'
  for (let trip = 0; trip < 3; trip++) camp = game.scene.add(await throughJson(camp, game.tree))
  expect(camp.children.map(({ constructor }) => constructor)).toEqual([Sprite2D, Timer, Fighter])
  expect([camp.getNode('Survivor', Fighter).x, (camp.getChild(1) as Timer).timeout.connectionCount]).toEqual([200, 1])
  expect(PackedScene.pack(camp).leftOut).toEqual([
    { file: camp.tent.path, message: expect.stringContaining('makes it again') },
  ])
})

test('a copy that has not been readied keeps what is waiting for that', async () => {
  const game = await start()
  const camp = game.scene.add(new Camp())
  camp.getChild(2).free()
  const waiting = copyOf(copyOf(camp))
  expect(() => PackedScene.pack(waiting, { inherit: false })).toThrow('Add it to a tree first')
  expect(game.scene.add(waiting).childCount).toBe(3)
})

test('a timer that the game stops before adding the copy stays stopped', async () => {
  const game = await start()
  const timer = game.scene.add(new Timer())
  timer.start(2)
  game.step(30)
  const [running, stopped] = [copyOf(timer), copyOf(timer)]
  stopped.stop()
  expect([running, stopped].map((copy) => game.scene.add(copy).timeLeft)).toEqual([timer.timeLeft, 0])
})

test('a sound plays on, the camera stays current, and a joint and an exception hold', async () => {
  const game = await start({}, { 'a.wav': toneBytes(2) })
  const sound = sfx('a.wav')
  await game.tree.assets.load(sound)
  const root = game.scene.add(new Node2D())
  own(root, new AudioPlayer({ sound })).play()
  own(root, new Camera2D())
  own(root, new Camera2D()).makeCurrent()
  const [a, b] = [0, 50].map((x) => own(root, new RigidBody2D({ x })))
  for (const body of [a, b]) own(body, new CollisionShape2D({ shape: new CircleShape2D({ radius: 40 }) }))
  a.addCollisionExceptionWith(b)
  own(root, new PinJoint2D({ x: 25, nodeA: a, nodeB: b, disableCollision: false }))
  game.step(60)
  const json = jsonOf(root, game.tree)
  root.free()
  const copy = game.scene.add((await sceneFromJson(json, game.tree)).instantiate())
  const [player, , camera, ...bodies] = copy.children as [AudioPlayer, Camera2D, Camera2D, RigidBody2D, RigidBody2D]
  game.step(50)
  expect([player.isPlaying, camera.isCurrent]).toEqual([true, true])
  expect(bodies[1].position.sub(bodies[0].position).distanceTo(v(50, 0))).toBeLessThan(0.5)
  game.step(20)
  expect(player.isPlaying).toBe(false)
})

test('what cannot go on in a copy is listed', async () => {
  class Sparkler extends Particles2D {
    fade = this.createTween().to(this, { alpha: 0 }, 9)
    flash: unknown = null
  }
  const game = await start()
  const sparkler = game.scene.add(new Sparkler({ name: 'Sparkler' }))
  sparkler.flash = sparkler.createTween().wait(9)
  game.step(20)
  const messages = PackedScene.pack(sparkler).leftOut.map(({ message }) => message)
  expect(messages).toEqual([
    expect.stringContaining('"flash" is not saved. It holds a Tween.'),
    '"particleCount" is not saved.',
    'Its tweens and waits are not saved.',
  ])
})

const PRIVATE_FIELDS = [
  ['#ammo = 6; fire() { this.#ammo-- }', true],
  ['#ammo = 6; fire() { --this.#ammo }', true],
  ['#ammo = 6; fire() { this.#ammo ??= 1 }', true],
  ['#ammo; constructor() { super(); this.#ammo = Math.random() } fire() { return this.#ammo }', true],
  ['#ammo = 6; fire(list) { [this.#ammo] = list }', true],
  ['#shots = []; fire() { this.#shots.push(1) }', true],
  ['#ammo = 6; fire() { this.#ammo-- } get ammo() { return this.#ammo }', true],
  ['#ammo = 6; get ammo() { return this.#ammo } set ammo(ammo) { this.#ammo = ammo }', false],
  ['#most = 6; #on = true; has(n) { return this.#on && (n <= this.#most || this.#most === n) }', false],
  ['#gun = this.add(new Node2D()); #aim = () => this.#gun.x++; fire() { this.#aim() }', false],
  ['static #made = 0; color = "#fff"; #count() { Gunner.#made++ } fire() { this.#count() }', false],
] as const

test.each(PRIVATE_FIELDS)('a class with %s is refused: %s, minified or not', async (body, isRefused) => {
  await start()
  const source = `globalThis.Gunner = class Gunner extends Node2D { ${body} }`
  for (const code of [source, minifySync('gunner.js', source).code]) {
    // oxlint-disable-next-line no-implied-eval -- The class's source text is what is tested.
    const type = new Function('Node2D', `const globalThis = {}; ${code}; return globalThis.Gunner`)(Node2D)
    const pack = () => PackedScene.pack(Object.assign(new type(), { name: 'Tom' }))
    if (isRefused) expect(pack).toThrow(/"Tom" cannot save "#\w+": Nothing outside its class can read it/)
    else expect(pack().leftOut).toEqual([])
  }
})

test('a private field is left out on request, and a helper’s is refused by the field that holds it', async () => {
  class Cached extends Node {
    static {
      declareProperties(this, {}, { ignorePrivateFields: true })
    }
    #cache = new Map()
    helper: unknown = null
    clear() {
      this.#cache.clear()
    }
  }
  class Secret {
    #count = 0
    next() {
      return this.#count++
    }
  }
  await start()
  const node = new Cached({ name: 'Keeper' })
  expect(copyOf(node).helper).toBe(null)
  node.helper = [new Secret()]
  expect(() => copyOf(node)).toThrow(/"Keeper" cannot save "helper": It holds a Secret, which has the field #count/)
})

test('resources are shared on purpose, whatever their names, and other objects are copied', async () => {
  class Gradient {
    static {
      declareResource(this)
    }
    readonly steps: number
    constructor({ steps }: { steps: number }) {
      this.steps = steps
    }
  }
  class Holder extends Node {
    static {
      declareProperties(this, { rules: 'resource' })
    }
    ramp: Gradient | null = null
    rules: object | null = null
    rng: Random | null = null
    loop: unknown[] = []
  }
  const { tree } = await start({ Gradient, Holder })
  const holder = Object.assign(new Holder(), {
    ramp: new Gradient({ steps: 3 }),
    rules: { lives: 3 },
    rng: new Random(5),
  })
  holder.loop.push(holder.loop)
  const [near, far] = [copyOf(holder), await throughJson(holder, tree)]
  expect([near.ramp === holder.ramp, near.rules === holder.rules, near.rng === holder.rng]).toEqual([true, true, false])
  expect([far.ramp, far.rules, far.loop[0] === far.loop]).toStrictEqual([holder.ramp, holder.rules, true])
  expect([near.rng!.float(), far.rng!.float()]).toEqual(Array(2).fill(holder.rng.float()))
})

test('a long chain of helpers, and fields that plain JavaScript adds later, come back', async () => {
  const { tree } = await start()
  const fighter = Object.assign(new Fighter(), { nickname: 'Red', callback: () => {} })
  for (let count = 0; count < 10_000; count++) fighter.worn = Object.assign(new Item(), { count, next: fighter.worn })
  const copy = await throughJson(fighter, tree)
  let length = 0
  for (let item = copy.worn; item; item = item.next) length++
  expect([length, copy.nickname]).toEqual([10_000, 'Red'])
  expect(PackedScene.pack(fighter).leftOut[0].message).toContain('"callback" is not saved')
})

test('a replaced function is refused, and a class in a field is kept', async () => {
  class Spawner extends Node {
    type: new () => Node = Timer
    onSpawn = () => 1
  }
  const { tree } = await start({ Spawner })
  const spawner = Object.assign(new Spawner({ name: 'Nest' }), { type: Sprite2D })
  expect((await throughJson(spawner, tree)).type).toBe(Sprite2D)
  spawner.onSpawn = () => 2
  expect(() => copyOf(spawner)).toThrow('"Nest" cannot save "onSpawn": its function has been replaced')
})

test('the assets of sceneFromJson go with the scene that used them', async () => {
  const game = await start({}, { 'a.png': png(2, 2) })
  const picture = tex('a.png')
  await game.tree.assets.load(picture)
  const json = jsonOf(new Sprite2D({ texture: picture }), game.tree)
  game.tree.assets.unload(picture)
  class Resumed extends Scene {
    constructor(saved?: PackedScene) {
      super()
      if (saved) this.add(saved.instantiate())
    }
  }
  const change = async (...request: any[]) => {
    void game.tree.changeScene(...(request as [any]))
    await game.tree.assets.settled()
    game.step()
    return game.tree.assets.isLoaded(picture)
  }
  const read = () => sceneFromJson(json, game.tree)
  expect([await change(await read()), await change(Resumed)]).toEqual([true, false])
  expect([await change(Resumed, await read()), await change(Resumed)]).toEqual([true, false])
  game.scene.add((await read()).instantiate())
  expect(await change(Resumed)).toBe(false)
  await read()
  expect([await change(Resumed), await change(Resumed)]).toEqual([true, false])
})
