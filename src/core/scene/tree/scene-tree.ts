import { checkFunction } from '../../checks.ts'
import { RUNS_PAUSED, RUNS_UNPAUSED } from '../../kernel/index.ts'
import { Random } from '../../math/index.ts'
import { NOT_NEGATIVE } from '../../properties/declaration.ts'
import { declareBuiltIn } from '../../properties/table.ts'
import { checkProperty } from '../../properties/values.ts'
import { announcePause } from '../frame/process-settings.ts'
import type { TreeTimer, TreeTimerOptions, Tween, TweenOptions } from '../frame/time-service.ts'
import { dumpBranch } from '../nodes/dump.ts'
import { notify } from '../nodes/node-events.ts'
import type { Node, NodeClass } from '../nodes/node.ts'
import type { NodeRecord } from '../nodes/record.ts'
import { type Scene, type SceneData, type SceneLike, SCENE_CHANGER } from '../nodes/scene.ts'
import { CORE, RECORD } from '../nodes/symbols.ts'
import { callScript, contain } from '../scripts/script-calls.ts'
import { Signal } from '../scripts/signal.ts'
import type { Viewport } from '../view/viewport.ts'
import type { GroupCallOptions } from './group-calls.ts'
import type { GroupMember, GroupName } from './groups.ts'
import type { ServiceKey, TreeService } from './services.ts'
import { TreeCore } from './tree-core.ts'

/** One game's nodes, time and services. Each node inside it reaches it as `this.tree`. */
export class SceneTree {
  static {
    declareBuiltIn(this, { paused: 'boolean', timeScale: NOT_NEGATIVE })
  }

  readonly [CORE]: TreeCore
  /** The top node, named `root`. Its children are the autoloads and the current scene. */
  readonly root: Viewport
  /** The seeded random numbers for gameplay. */
  readonly rng: Random
  /** A separate seeded stream for effects, so that changing one does not change the game. */
  readonly fxRng: Random

  /** After a node is added, removed, moved or renamed. */
  readonly treeChanged: Signal
  /** After each node's `enterTree`. */
  readonly nodeAdded: Signal<[node: Node]>
  /** After each node's `exitTree`. */
  readonly nodeRemoved: Signal<[node: Node]>
  /** Each frame, before `process`, paused or not. */
  readonly processFrame: Signal
  /** Each physics step, before `physicsProcess`, paused or not. */
  readonly physicsFrame: Signal

  /** After a new scene is current and ready. */
  readonly sceneChanged: Signal<[scene: Scene]>

  /** Made by `createGame` and `startGame`. */
  constructor(root: Viewport, seed: number) {
    this.root = root
    this.rng = new Random(seed)
    this.fxRng = new Random(seed).fork()
    this.treeChanged = new Signal(root)
    this.nodeAdded = new Signal(root)
    this.nodeRemoved = new Signal(root)
    this.processFrame = new Signal(root)
    this.physicsFrame = new Signal(root)
    this.sceneChanged = new Signal(root)
    this[CORE] = new TreeCore(this, root[RECORD])
  }

  /** The root, in its role as the game's screen. */
  get viewport(): Viewport {
    return this.root
  }

  /** The scene being played, or null if there is none or it has left the tree. */
  get currentScene(): Scene | null {
    const scene = this[CORE].currentScene
    return scene?.isInsideTree ? scene : null
  }

  /** The number of nodes inside the tree, the root included. */
  get nodeCount(): number {
    return this[CORE].nodeCount
  }

  /** The tree as indented text, a line for each node, for logs and tests. */
  dump(): string {
    return dumpBranch(this.root)
  }

  // Scenes

  /**
   * Loads a scene's `static assets`, and then, after a frame's `process`, frees the current scene and makes the new one
   * with `params`. A later request replaces one that is still waiting.
   */
  changeScene<Params extends unknown[]>(
    scene: new (...params: Params) => Scene,
    ...params: NoInfer<Params>
  ): Promise<boolean>
  /** The same, to a packed scene or an asset that loads to one. A root that is not a `Scene` is put inside one. */
  changeScene(scene: SceneData): Promise<boolean>
  changeScene(scene: SceneLike, ...params: unknown[]): Promise<boolean> {
    return this.get(SCENE_CHANGER).change(scene, params)
  }

  /** As `changeScene`, to a new instance of the current scene with the same parameters. */
  reloadCurrentScene(): Promise<boolean> {
    return this.get(SCENE_CHANGER).reload()
  }

  /** The game's autoload of this class. */
  autoload<T extends Node>(type: NodeClass<T>): T {
    return this.get(SCENE_CHANGER).autoload(type)
  }

  // Time

  /** Stops the nodes whose `processMode` is pausable, at once, even in the middle of a pass. Default false. */
  get paused(): boolean {
    return this[CORE].passes.runBit === RUNS_PAUSED
  }
  set paused(paused: boolean) {
    const runBit = paused ? RUNS_PAUSED : RUNS_UNPAUSED
    if (runBit === this[CORE].passes.runBit) return
    this[CORE].passes.runBit = runBit
    contain(announcePause, this.root[RECORD])
  }

  /** Multiplies every `dt`. Physics still steps 60 times a real second. Default 1. */
  get timeScale(): number {
    return this[CORE].clock.timeScale
  }
  set timeScale(scale: number) {
    this[CORE].clock.timeScale = checkProperty(this, 'timeScale', scale)
  }

  /** Seconds of play: scaled by `timeScale`, and still while paused. It moves on just before `processFrame`. */
  get time(): number {
    return this[CORE].clock.time
  }

  /** Seconds of frames, whatever the pause state and `timeScale`. Stalls are left out. */
  get realTime(): number {
    return this[CORE].clock.realTime
  }

  /** The latest frame's unscaled length in seconds, without any stall. `game.advance` with it repeats the frame. */
  get frameLength(): number {
    return this[CORE].clock.frameLength
  }

  /** How many frames have begun. */
  get frameCount(): number {
    return this[CORE].clock.frames
  }

  /** How many physics steps have begun. */
  get physicsStepCount(): number {
    return this[CORE].clock.physicsSteps
  }

  /** Whether the running code was called from a physics step. */
  get isInPhysicsStep(): boolean {
    return this[CORE].clock.inPhysicsStep
  }

  /** A timer that signals once, after `seconds`. By default it counts scaled frame time, even while paused. */
  createTimer(seconds: number, options?: TreeTimerOptions): TreeTimer {
    return this[CORE].services.named('time').createTimer(seconds, options)
  }

  /** A tween that belongs to no node, and stops while the tree is paused. See also `node.createTween`. */
  createTween(options?: TweenOptions): Tween {
    return this[CORE].services.named('time').createTween(options)
  }

  // Groups

  /** A read-only snapshot of a group's members, in tree order. */
  getNodesInGroup<Name extends GroupName>(group: Name): readonly GroupMember<Name>[] {
    return this[CORE].groups.nodes(group) as readonly GroupMember<Name>[]
  }

  /** A group's first member in tree order, or null. */
  getFirstNodeInGroup<Name extends GroupName>(group: Name): GroupMember<Name> | null {
    return this[CORE].groups.first(group) as GroupMember<Name> | null
  }

  /** The number of a group's members, without listing them. */
  getNodeCountInGroup(group: GroupName): number {
    return this[CORE].groups.count(group)
  }

  /** Calls a function with each member, now and in tree order by default. One that has left the tree is skipped. */
  callGroup<Name extends GroupName>(
    group: Name,
    call: (node: GroupMember<Name>) => unknown,
    options?: GroupCallOptions,
  ): void {
    checkFunction('A group call', call)
    const visit = ({ node }: NodeRecord): void => callScript(call, undefined, node as GroupMember<Name>)
    this[CORE].groupCalls.call(group, call, visit, options)
  }

  /** As `callGroup`, sending a number to each member's `notification`. */
  notifyGroup(group: GroupName, what: number, options?: GroupCallOptions): void {
    this[CORE].groupCalls.call(group, what, (record) => notify(record, what), options)
  }

  // Services

  /** The service that a module provides under this token or class. Throws, by name, if none does. */
  get<T>(key: ServiceKey<T>): T {
    return this[CORE].services.get(key)
  }

  /** Whether a module provides this service. */
  has(key: ServiceKey<unknown>): boolean {
    return this[CORE].services.has(key)
  }

  /** Loads files. */
  get assets(): TreeService<'assets'> {
    return this[CORE].services.named('assets')
  }

  /** Keys, pointers, gamepads and actions. */
  get input(): TreeService<'input'> {
    return this[CORE].services.named('input')
  }

  /** Sound and music. */
  get audio(): TreeService<'audio'> {
    return this[CORE].services.named('audio')
  }

  /** Saved values. */
  get storage(): TreeService<'storage'> {
    return this[CORE].services.named('storage')
  }

  /** The game's named layers. */
  get layers(): TreeService<'layers'> {
    return this[CORE].services.named('layers')
  }

  /** The physics world. It needs the `physics()` module. */
  get physics(): TreeService<'physics'> {
    return this[CORE].services.named('physics')
  }
}
