import { checkFunction, checkInteger, checkKeys, invalid } from '../../checks.ts'
import { kernel, PHYSICS, PROCESS, SCRIPT_ON, views } from '../../kernel/index.ts'
import { NOT_NEGATIVE } from '../../properties/declaration.ts'
import { declareBuiltIn } from '../../properties/table.ts'
import * as processing from '../frame/process-settings.ts'
import { type Delay, timeFor, type Tween, type TweenOptions } from '../frame/time-service.ts'
import { cancelledWait } from '../scripts/resuming.ts'
import { callScript, contain } from '../scripts/script-calls.ts'
import { type Signal, unownedSignals } from '../scripts/signal.ts'
import { childAt, childrenOf, indexOfChild } from '../tree/child-snapshot.ts'
import { addChild, moveChild, removeChild, reparent, requireNotRoot } from '../tree/edits.ts'
import { free } from '../tree/freeing.ts'
import {
  type GroupName,
  INPUT_GROUP,
  isInGroup,
  joinGroup,
  leaveGroup,
  setInGroup,
  UNHANDLED_INPUT_GROUP,
} from '../tree/groups.ts'
import { rename } from '../tree/names.ts'
import { defer, queueFree } from '../tree/own-game.ts'
import { setOwner, setUniqueName } from '../tree/ownership.ts'
import { findByPath, notFound, relativePath } from '../tree/paths.ts'
import type { SceneTree } from '../tree/scene-tree.ts'
import { createRecord } from '../tree/slot-table.ts'
import { NodeCallbacks } from './callbacks.ts'
import { notify, signalOf } from './node-events.ts'
import { applyOptions, type Options } from './options.ts'
import {
  alive,
  coreOf,
  INSIDE,
  isAncestor,
  nameOf,
  type NodeRecord,
  pathOf,
  QUEUED_FREE,
  READIED,
  UNIQUE_NAME,
} from './record.ts'
import { RECORD, SLOT } from './symbols.ts'
import { resetInterpolation } from './teleport.ts'

/** A class of node, whatever its constructor takes. */
export type NodeClass<T extends Node = Node> = abstract new (...args: never) => T

/** The record of an argument that should be a node. */
export function recordOf(node: Node): NodeRecord {
  if (node instanceof Node) return node[RECORD]
  throw invalid('The argument', 'a node, made with new', node)
}

/** One member of the scene tree. Extend it, and override the callbacks that you need. */
export class Node extends NodeCallbacks {
  static {
    declareBuiltIn(this, {
      name: { kind: 'string', stored: false },
      owner: { kind: 'node', stored: false },
      uniqueNameInOwner: 'boolean',
      processMode: { kind: 'string', choices: processing.MODES },
      processPriority: 'integer',
      physicsProcessPriority: 'integer',
      processGroupOrder: 'integer',
      timeScale: NOT_NEGATIVE,
      physicsInterpolation: 'boolean',
    })
  }

  // Assigned, not declared as fields: with many subclasses, assignment is the faster way to add a property.
  declare readonly [RECORD]: NodeRecord
  declare [SLOT]: number

  constructor(options?: Options<Node>) {
    super()
    const record = createRecord(this, unownedSignals)
    this[RECORD] = record
    this[SLOT] = record.slot
    applyOptions<Node>(this, options)
  }

  // Identity

  /** Distinct among siblings. `. : @ / " %` become `_`. A nameless or clashing node gets `@Class@N` when it is added. */
  get name(): string {
    return nameOf(this[RECORD])
  }
  set name(name: string) {
    rename(alive(this[RECORD]), name)
  }

  /** The absolute path, such as `/root/Level/Hero`. Throws outside a tree. */
  get path(): string {
    coreOf(this[RECORD])
    return pathOf(this[RECORD])
  }

  /** The ancestor at the root of the scene that this node belongs to. `add` never sets it. Default null. */
  get owner(): Node | null {
    return alive(this[RECORD]).extras?.owner?.node ?? null
  }
  set owner(owner: Node | null) {
    setOwner(alive(this[RECORD]), owner && recordOf(owner))
  }

  /** Whether the owner, and the nodes that it owns, find this node as `%Name`. Default false. */
  get uniqueNameInOwner(): boolean {
    return (this[RECORD].state & UNIQUE_NAME) !== 0
  }
  set uniqueNameInOwner(unique: boolean) {
    setUniqueName(alive(this[RECORD]), unique)
  }

  // Place in the tree

  /** The tree that the node is in. Throws outside one, as in a constructor. */
  get tree(): SceneTree {
    return coreOf(this[RECORD]).tree
  }

  /** True from just before `enterTree` until just after `exitTree`. */
  get isInsideTree(): boolean {
    return (this[RECORD].state & INSIDE) !== 0
  }

  /** The parent, or null. */
  get parent(): Node | null {
    return this[RECORD].parent?.node ?? null
  }

  /** A read-only snapshot of the children, in index order. It is safe to edit the tree while looping over it. */
  get children(): readonly Node[] {
    return childrenOf(alive(this[RECORD]))
  }

  /** The number of children. */
  get childCount(): number {
    return views.childCount[alive(this[RECORD]).slot]
  }

  /** The child at an index. A negative one counts from the end. */
  getChild(index: number): Node {
    const count = this.childCount
    checkInteger(`The index for getChild among ${count} children`, index, -count, count - 1)
    return childAt(this[RECORD], index < 0 ? index + count : index)
  }

  /** The node's index among its siblings, or -1 with no parent. */
  getIndex(): number {
    const { parent } = alive(this[RECORD])
    return parent ? indexOfChild(parent, this[RECORD]) : -1
  }

  /** Whether `node` is somewhere below this one. */
  isAncestorOf(node: Node): boolean {
    return isAncestor(this[RECORD], recordOf(node))
  }

  /** The node at a path of names, `.`, `..` and `%Unique`. Throws if there is none, or it is not of the class `type`. */
  getNode<T extends Node = Node>(path: string, type?: NodeClass<T>): T {
    const node = this.getNodeOrNull(path, type)
    if (!node) throw notFound(this[RECORD], path, type?.name)
    return node
  }

  /** As `getNode`, with null for a miss. */
  getNodeOrNull<T extends Node = Node>(path: string, type?: NodeClass<T>): T | null {
    const node = findByPath(alive(this[RECORD]), path)?.node
    return node && (!type || node instanceof type) ? (node as T) : null
  }

  /** The relative path from this node to another. */
  getPathTo(node: Node): string {
    return relativePath(alive(this[RECORD]), alive(recordOf(node)))
  }

  // Editing

  /**
   * Appends a child and returns it. In a tree, its branch enters and is readied before this returns. With
   * `readableName`, a nameless or clashing child is named like `Enemy2`.
   */
  add<T extends Node>(child: T, options?: { readableName?: boolean }): T {
    if (options && checkKeys('add', options, ['readableName']).readableName) {
      contain(() => addChild(this[RECORD], recordOf(child), true))
    } else {
      contain(addChild, this[RECORD], recordOf(child))
    }
    return child
  }

  /** Takes a child out and returns it, alive. Free it or add it again; one that is simply dropped is collected. */
  remove<T extends Node>(child: T): T {
    contain(removeChild, this[RECORD], recordOf(child))
    return child
  }

  /** Gives a child another index, and so another turn in processing and drawing. Negative counts from the end. */
  moveChild(child: Node, index: number): void {
    contain(() => moveChild(this[RECORD], recordOf(child), index))
  }

  /** Moves the node under another parent: it exits and enters again, and keeps an owner that is still above it. */
  reparent(parent: Node): void {
    contain(reparent, this[RECORD], recordOf(parent))
  }

  // Lifetime

  /** Frees the node and its branch at the end of this physics step or frame. Until then it keeps running. */
  queueFree(): void {
    requireNotRoot(alive(this[RECORD]))
    queueFree(this[RECORD])
  }

  /** Frees the node and its branch now. */
  free(): void {
    contain(free, this[RECORD])
  }

  /** Whether `queueFree` was called on this node itself. */
  get isQueuedForDeletion(): boolean {
    return (this[RECORD].state & QUEUED_FREE) !== 0
  }

  /** Once true, nearly every other use of the node throws. */
  get isFreed(): boolean {
    return this[SLOT] === 0
  }

  /** Whether `ready` has run. */
  get isNodeReady(): boolean {
    return (this[RECORD].state & READIED) !== 0
  }

  /** Has `ready` run again the next time that this node enters a tree. */
  requestReady(): void {
    alive(this[RECORD]).state &= ~READIED
  }

  /** Runs `call` after the current pass, or the next one, unless the node is freed first. */
  callDeferred(call: () => unknown): void {
    defer(alive(this[RECORD]), checkFunction('A deferred call', call))
  }

  /** Runs `call` right before or after the nodes of this node's process group, whichever comes first. */
  callDeferredInGroup(call: () => unknown): void {
    processing.groupQueueOf(this[RECORD]).push(this[RECORD], checkFunction('A deferred call', call))
  }

  /** Sends a number to this node's `notification`. */
  notify(what: number): void {
    contain(notify, alive(this[RECORD]), what)
  }

  // Processing

  /** Whether the node runs while the tree is paused. It gates process, input, timers and tweens. Default `'inherit'`. */
  get processMode(): processing.ProcessMode {
    return processing.modeOf(this[RECORD])
  }
  set processMode(mode: processing.ProcessMode) {
    processing.setMode(this[RECORD], mode)
  }

  /** Whether the node is in a tree, and its mode lets it run now. */
  get canProcess(): boolean {
    return processing.canProcess(this[RECORD])
  }

  /** Lower runs earlier within a process group, and ties go by tree order. Applies from the next pass. Default 0. */
  get processPriority(): number {
    return processing.priorityOf(this[RECORD], PROCESS)
  }
  set processPriority(priority: number) {
    processing.setPriority(this[RECORD], PROCESS, priority)
  }

  /** As `processPriority`, for `physicsProcess`. */
  get physicsProcessPriority(): number {
    return processing.priorityOf(this[RECORD], PHYSICS)
  }
  set physicsProcessPriority(priority: number) {
    processing.setPriority(this[RECORD], PHYSICS, priority)
  }

  /** A number makes this branch a process group; groups run by rising order, the root's at 0. Default null: inherit. */
  get processGroupOrder(): number | null {
    return processing.groupOrderOf(this[RECORD])
  }
  set processGroupOrder(order: number | null) {
    processing.setGroupOrder(this[RECORD], order)
  }

  /** Multiplies time for this branch's scripts, timers, tweens and animations, on top of its ancestors'. Default 1. */
  get timeScale(): number {
    return views.ownTimeScale[alive(this[RECORD]).slot]
  }
  set timeScale(scale: number) {
    processing.setTimeScale(this[RECORD], scale)
  }

  /** Switches `process` on or off. The first `ready` switches on an overridden one, so call this there or later. */
  setProcess(on: boolean): void {
    processing.setPassFlag(this[RECORD], SCRIPT_ON, PROCESS, on)
  }

  /** Whether `process` is switched on. */
  get isProcessing(): boolean {
    return processing.hasPassFlag(this[RECORD], SCRIPT_ON, PROCESS)
  }

  /** As `setProcess`, for `physicsProcess`. */
  setPhysicsProcess(on: boolean): void {
    processing.setPassFlag(this[RECORD], SCRIPT_ON, PHYSICS, on)
  }

  /** Whether `physicsProcess` is switched on. */
  get isPhysicsProcessing(): boolean {
    return processing.hasPassFlag(this[RECORD], SCRIPT_ON, PHYSICS)
  }

  /** As `setProcess`, for `input`. */
  setProcessInput(on: boolean): void {
    setInGroup(alive(this[RECORD]), INPUT_GROUP, on)
  }

  /** As `setProcess`, for `unhandledInput`. */
  setProcessUnhandledInput(on: boolean): void {
    setInGroup(alive(this[RECORD]), UNHANDLED_INPUT_GROUP, on)
  }

  // Interpolation

  /** Whether this branch's moves in physics steps are drawn smoothly. False applies to all below. Default true. */
  get physicsInterpolation(): boolean {
    return Boolean(kernel.isInterpolated(alive(this[RECORD]).slot))
  }
  set physicsInterpolation(on: boolean) {
    kernel.setInterpolated(alive(this[RECORD]).slot, on)
  }

  /** For a teleport, before or after the move: draws this branch where it is, and cuts its cameras to it. */
  resetInterpolation(): void {
    resetInterpolation(alive(this[RECORD]))
  }

  // Time

  /** A tween that follows this node's pause state and time scale, rests while it is out of the tree, and dies with it. */
  createTween(options?: TweenOptions): Tween {
    return timeFor(this[RECORD]).createTween(this[RECORD], options)
  }

  /**
   * Waits for seconds of this node's time, a timer, a tween, a signal's next arguments or a promise. If this node or
   * the thing waited for goes first, it throws a cancellation, which the engine's callbacks and `run` swallow.
   */
  wait(delay: Delay): Promise<void>
  wait<Args extends unknown[]>(signal: Signal<Args>): Promise<Args>
  wait<T>(promise: PromiseLike<T>): Promise<T>
  wait(what: unknown): Promise<unknown> {
    return this.isFreed ? cancelledWait() : timeFor(this[RECORD]).wait(this[RECORD], what)
  }

  /** Starts an async function now, and holds its promise: a cancelled wait ends it quietly, and an error is reported. */
  run(task: () => unknown): void {
    const record = alive(this[RECORD])
    checkFunction('A task', task)
    contain(() => callScript(task, this, undefined, record, true))
  }

  // Groups

  /** Joins a group. Membership stays with the node, but only members inside a tree are listed or called. */
  addToGroup(group: GroupName): void {
    if (typeof group !== 'string') throw invalid("A group's name", 'a string', group)
    joinGroup(alive(this[RECORD]), group)
  }

  /** Leaves a group, if it is in it. */
  removeFromGroup(group: GroupName): void {
    leaveGroup(alive(this[RECORD]), group)
  }

  /** Whether the node has joined a group. */
  isInGroup(group: GroupName): boolean {
    return isInGroup(this[RECORD], group)
  }

  /** The groups that the node has joined. */
  getGroups(): GroupName[] {
    return this[RECORD].extras?.groups?.filter((key): key is GroupName => typeof key === 'string') ?? []
  }

  // Signals

  /** After `enterTree`. */
  get treeEntered(): Signal {
    return signalOf(this[RECORD], 'treeEntered')
  }

  /** After `ready`. */
  get readied(): Signal {
    return signalOf(this[RECORD], 'readied')
  }

  /** After `exitTree`, while the node is still in the tree. */
  get treeExiting(): Signal {
    return signalOf(this[RECORD], 'treeExiting')
  }

  /** Once the node's branch is out of the tree. */
  get treeExited(): Signal {
    return signalOf(this[RECORD], 'treeExited')
  }

  /** After the node is renamed inside a tree. */
  get renamed(): Signal {
    return signalOf(this[RECORD], 'renamed')
  }

  /** After a child's `enterTree`. */
  get childEnteredTree(): Signal<[child: Node]> {
    return signalOf(this[RECORD], 'childEnteredTree')
  }

  /** After a child's `exitTree`. */
  get childExitingTree(): Signal<[child: Node]> {
    return signalOf(this[RECORD], 'childExitingTree')
  }

  /** After a child is added, removed or moved. */
  get childOrderChanged(): Signal {
    return signalOf(this[RECORD], 'childOrderChanged')
  }
}
