// Random branches of every built-in class and of awkward scripts: a copy equals its original, goes on as that does, and
// shares nothing mutable with it.
import fc from 'fast-check'
import {
  AnimatedSprite2D,
  AnimationLibrary,
  AnimationPlayer,
  Color,
  Hitbox,
  Node,
  Node2D,
  PackedScene,
  Rect2,
  sceneFromJson,
  sceneToJson,
  sheet,
  Signal,
  SpriteFrames,
  Texture,
  Timer,
  Transform2D,
  v,
  Vector2,
} from 'ironbark'
import { navigation } from 'ironbark/navigation'
import { physics } from 'ironbark/physics'
import { ui } from 'ironbark/ui'
import { expect, test } from 'vitest'
import { folderWith, gameWith, png } from '../../resources/assets/support.ts'
import { AWKWARD, Camp, Fighter, Item, SETTINGS } from './awkward-scripts.ts'
import { builtInNodes, everything, writableKeysOf } from './support.ts'

const cells = sheet('cells.png', { columns: 4, animations: { run: { frames: [0, 1, 2, 3], fps: 23 } } })
const keys = (to: number) => [[0, 0] as const, [0.2, to] as const]
const clips = new AnimationLibrary({
  swing: { loopMode: 'pingPong', tracks: { '.:timeScale': [[0, 1]], '.:processPriority': keys(9) } },
  drop: { tracks: { '.:processPriority': keys(-20) } },
})

const walk = (node: Node): Node[] => [node, ...node.children.flatMap(walk)]
const IMMUTABLE = [Vector2, Color, Rect2, Transform2D]
const SHARED = [Texture, SpriteFrames, AnimationLibrary]
/** What a script cannot set, and a copy must have all the same. */
const RUNNING = `timeLeft isStopped isPlaying currentAnimation currentAnimationPosition queuedAnimations playingSpeed
  isProcessing ammo left state radius size offset layer mask enabled node`.split(/\s+/)
/** Reading one makes a library, and the others follow from the rest, but for rounding. */
const UNREAD = ['name', 'library', 'transform', 'globalTransform', 'globalRotation']

/** All that a branch shows, with each mutable object numbered as it is first met, and those objects. */
function describe(root: Node) {
  const nodes = walk(root)
  const objects = new Map<object, number>()
  const fieldsOf = (holder: any, names: string[], show: (value: unknown) => unknown) =>
    Object.fromEntries([...names, ...RUNNING.filter((key) => key in holder)].map((key) => [key, show(holder[key])]))
  const show = (value: any, isField = true): unknown => {
    if (typeof value === 'number')
      return Number.isFinite(value) ? value.toFixed(6).replace('-0.000000', '0.000000') : value
    if (typeof value === 'function' || value instanceof Signal || value === SETTINGS) return typeof value
    if (typeof value !== 'object' || value === null) return value
    if (value instanceof Node) return value.isFreed ? 'freed' : `node ${nodes.indexOf(value)}`
    if (SHARED.some((type) => value instanceof type)) return 'resource'
    if (!isField || IMMUTABLE.some((type) => value instanceof type))
      return fieldsOf(value, Object.keys(value), (part) => show(part, false))
    // Each copy has its own copy of a table's entry.
    if (objects.has(value) && !('speed' in value)) return `object ${objects.get(value)}`
    if (!('speed' in value)) objects.set(value, objects.size)
    const members = value instanceof Map ? [...value].flat() : value instanceof Date ? [Number(value)] : []
    return [value.constructor.name, members.map((member) => show(member)), fieldsOf(value, Object.keys(value), show)]
  }
  const shown = nodes.map((node) => {
    const fields = Object.keys(node)
    const accessors = writableKeysOf(node).filter((key) => !fields.includes(key) && !UNREAD.includes(key))
    return {
      type: node.constructor.name,
      name: node.name.startsWith('@') ? '' : node.name,
      parent: nodes.indexOf(node.parent!),
      groups: node.getGroups().sort(),
      ...fieldsOf(node, accessors, (value) => show(value, false)),
      fields: Object.fromEntries(fields.map((key) => [key, show((node as any)[key])])),
    }
  })
  return { shown, objects: new Set(objects.keys()) }
}

function differences(copy: any, original: any, path = ''): string[] {
  if (Object(copy) !== copy || Object(original) !== original) {
    return Object.is(copy, original)
      ? []
      : [`${path}: ${JSON.stringify(copy)} for ${JSON.stringify(original)}`.slice(0, 200)]
  }
  const keys = new Set([...Object.keys(copy), ...Object.keys(original)])
  return [...keys].flatMap((key) => differences(copy[key], original[key], `${path}${original.type ?? ''}/${key}`))
}

function nudge(node: any, choice: number) {
  const writable = writableKeysOf(node).filter((key) => !['processMode', 'timeScale', ...UNREAD].includes(key))
  const key = writable[choice % writable.length]
  const old = node[key]
  try {
    if (typeof old === 'boolean') node[key] = !old
    else if (typeof old === 'number') node[key] = choice % 2 ? old + 1 : 0.5
    else if (old instanceof Vector2) node[key] = old.add(v(1, 2))
    else if (old instanceof Color) node[key] = new Color(0.5, 0.25, 1)
  } catch (error: any) {
    if (error.name !== 'EngineError') throw error
  }
}

const first = <T>(nodes: Node[], type: abstract new (...args: never) => T, at: number) => {
  const found = nodes.filter((node) => node instanceof type) as T[]
  return found[at % found.length] as T | undefined
}

/** Each takes the branch's nodes, a number that picks one of them, and one that picks what to do. */
const EDITS: Record<string, (nodes: Node[], at: number, choice: number) => unknown> = {
  addBuiltIn: (nodes, at, choice) => adopt(nodes, at, new builtInNodes[choice % builtInNodes.length]()),
  addFighter: (nodes, at) => adopt(nodes, at, new Fighter()),
  addCamp: (nodes, at) => adopt(nodes, at, new Camp()),
  addTimer(nodes, at, choice) {
    const timer = adopt(
      nodes,
      at,
      new Timer({ waitTime: 0.11, autostart: choice % 2 === 0, oneShot: choice % 3 === 0 }),
    )
    if (timer.isInsideTree && choice % 5 > 0) timer.start()
  },
  addSprite(nodes, at, choice) {
    const sprite = adopt(nodes, at, new AnimatedSprite2D({ spriteFrames: cells, autoplay: choice % 2 ? 'run' : '' }))
    if (choice % 3) sprite.play('run', choice % 4 ? 1.5 : -1)
  },
  addPlayer: (nodes, at, choice) =>
    adopt(nodes, at, new AnimationPlayer({ library: clips, rootNode: '.', autoplay: choice % 2 ? 'drop' : '' })),
  play(nodes, at, choice) {
    const player = first(nodes, AnimationPlayer, at)
    if (!player?.libraries['']) return
    if (choice % 4 === 0) player.pause()
    else if (choice % 4 === 1) player.queue('swing')
    else player.play(choice % 4 === 2 ? 'swing' : 'drop', { blend: 0.15 })
  },
  nudge: (nodes, at, choice) => saved(nodes, at) && nudge(saved(nodes, at), choice),
  nudgeAgain: (nodes, _, choice) => saved(nodes, nodes.length - 1) && nudge(nodes.at(-1), choice),
  loot(nodes, at, choice) {
    const fighter = first(nodes, Fighter, at)
    if (!fighter) return
    const item = Object.assign(new Item(), { count: choice, holder: fighter })
    item.next = fighter.bag[0] ?? item
    fighter.bag.push(item)
    fighter.tally.set(`kind${choice % 3}`, choice)
    fighter.born = new Date(choice)
    ;(first(nodes, Fighter, choice) as Fighter).worn = item
  },
  befriend(nodes, at, choice) {
    const fighter = first(nodes, Fighter, at)
    if (fighter) fighter.friend = nodes[choice % nodes.length]
  },
  reshape(nodes, at, choice) {
    const hitbox = choice % 2 ? first(nodes, Fighter, at)?.hitbox : first(nodes, Camp, at)?.sensor
    if (hitbox) Object.assign(hitbox, choice % 3 ? { radius: choice % 7 } : { size: v(3, 4) })
  },
  addHitbox: (nodes, at) =>
    nodes[at % nodes.length] instanceof Fighter && new Hitbox(first(nodes, Fighter, at)!, { radius: 1, layer: 0 }),
  rename: (nodes, at, choice) => saved(nodes, at) && (saved(nodes, at)!.name = `Named${choice}`),
  group: (nodes, at, choice) => saved(nodes, at)?.addToGroup(`g${choice % 3}`),
  halt: (nodes, at) => first(nodes, Fighter, at)?.isNodeReady && first(nodes, Fighter, at)!.setProcess(false),
  reorder(nodes, at, choice) {
    const node = saved(nodes, at)
    if (node && node !== nodes[0]) node.parent!.moveChild(node, choice % node.parent!.childCount)
  },
  free: (nodes, at) => at % nodes.length > 0 && saved(nodes, at)?.free(),
}

/** A camp's tent has no owner, so a copy's `ready` makes it afresh. */
function saved(nodes: Node[], at: number) {
  const node = nodes[at % nodes.length]
  return node.parent instanceof Camp && node.parent.tent === node ? undefined : node
}

function adopt<T extends Node>(nodes: Node[], at: number, child: T): T {
  const parent = nodes[at % nodes.length]
  // A camp's `ready` reads its owner.
  child.treeEntered.once(() => (child.owner = nodes[0]))
  parent.add(child).owner = nodes[0]
  return child
}

const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS), 'step', 'step'), fc.nat(999), fc.nat(9999))
const history = fc.record({
  rootClass: fc.constantFrom('Node2D', 'Fighter', 'Camp'),
  rounds: fc.array(fc.array(edit, { maxLength: 25, size: 'max' }), { minLength: 1, maxLength: 3 }),
  isLive: fc.boolean(),
})

test.each(['memory', 'JSON'])('a copy made through %s equals its original, and goes on like it', async (medium) => {
  const assetRoot = folderWith({ 'cells.png': png(16, 4) })
  const start = async () => {
    const game = await gameWith({}, { assetRoot, modules: [everything(AWKWARD), ui(), physics(), navigation()] })
    await game.tree.assets.load(cells)
    return game
  }
  const games = [await start(), await start()]
  await fc.assert(
    fc.asyncProperty(history, async ({ rootClass, rounds, isLive }) => {
      let [home, away] = games
      let root: Node = new { Node2D, Fighter, Camp }[rootClass]()
      if (isLive) home.scene.add(root)
      try {
        for (const edits of rounds) {
          for (const [kind, at, choice] of edits) {
            if (kind === 'step') home.step(1 + (choice % 5))
            else EDITS[kind](walk(root), at, choice)
          }
          let scene = PackedScene.pack(root)
          if (medium === 'JSON') {
            scene = await sceneFromJson(JSON.parse(JSON.stringify(sceneToJson(scene, home.tree))), away.tree)
          }
          const copy = scene.instantiate()
          if (isLive) away.scene.add(copy)
          const [ours, theirs] = [describe(root), describe(copy)]
          expect(differences(theirs.shown, ours.shown)).toEqual([])
          expect([...theirs.objects].filter((object) => ours.objects.has(object))).toEqual([])
          for (const node of [root, copy])
            for (const each of walk(node)) if (each instanceof Fighter) each.hitbox.mask = 0
          if (isLive) for (const game of games) game.step(8)
          expect(differences(describe(copy).shown, describe(root).shown)).toEqual([])
          root.free()
          ;[root, home, away] = [copy, away, home]
        }
      } finally {
        for (const game of games) for (const child of game.scene.children) child.free()
      }
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 40) },
  )
})
