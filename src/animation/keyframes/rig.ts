import { onFree } from '../../core/scene/nodes/node-events.ts'
import type { NodeRecord } from '../../core/scene/nodes/record.ts'
import { callScript, reportError } from '../../core/scene/scripts/script-calls.ts'
import { findByPath, notFound } from '../../core/scene/tree/paths.ts'
import type { AdaptedTrack } from './adapt.ts'
import { Animation, type AnimationCall, TRACKS } from './animation.ts'
import { Binding, type BoundTrack } from './binding.ts'
import { Channel, fitTrack, memberNotFound } from './channel.ts'

/**
 * Finds the nodes that animations name, and keeps them wired to the kernel until `clear`. Freeing any of them clears
 * it, so no wire outlives its slot. Call `bind` and `call` only inside `contain`.
 */
export class Rig {
  /** Whether a track found no target, so that looking again may be worth while. */
  hasGaps = false
  readonly #bindings = new Map<Animation, Binding>()
  readonly #targets = new Map<NodeRecord, { channels: Map<string, Channel>; unwatch: () => void }>()
  /** A fault is reported when an animation is first bound. A target that goes after that is no fault. */
  readonly #checked = new WeakSet<Animation>()
  readonly #from: NodeRecord
  #rootPath: string

  /** Tracks' paths start from the node at `rootPath` of `from`. */
  constructor(from: NodeRecord, rootPath = '.') {
    this.#from = from
    this.#rootPath = rootPath
  }

  get rootPath(): string {
    return this.#rootPath
  }
  set rootPath(path: string) {
    this.#rootPath = path
    this.clear()
  }

  /** Tracks that do not fit the nodes are reported and left out. */
  bind(animation: Animation): Binding {
    let binding = this.#bindings.get(animation)
    if (binding) return binding
    const isNew = !this.#checked.has(animation)
    this.#checked.add(animation)
    const tracks = this.#findEach(animation[TRACKS], isNew, (track) => this.#bindTrack({ track, animation }))
    if (isNew) this.#findEach(animation.calls, true, (call) => this.#checkCall(call))
    this.#bindings.set(animation, (binding = new Binding(tracks)))
    return binding
  }

  /** The present values of an animation's `'capture'` tracks, as a clip that lasts until their first keys. */
  capture(animation: Animation): Animation | null {
    const captures = animation[TRACKS].filter(({ definition }) => definition.update === 'capture')
    const bound = this.#findEach(captures, false, (track) => this.#bindTrack({ track, animation }))
    const blended = bound.filter(({ track }) => track.components)
    const length = blended.reduce((time, { track }) => Math.max(time, track.definition.keys[0][0]), 0)
    const poses = blended.map(({ track, channel }) => [track.path, [[0, channel.value]]] as const)
    if (captures.length === 0) return null
    this.clear()
    return length === 0 ? null : new Animation({ length, tracks: Object.fromEntries(poses) })
  }

  call({ path, method, args }: Required<AnimationCall>): void {
    const root = findByPath(this.#from, this.#rootPath)
    const node = root && findByPath(root, path)?.node
    const member: unknown = node && Reflect.get(node, method)
    if (typeof member === 'function') callScript(() => Reflect.apply(member, node, args), node, undefined)
  }

  /** Gives back all that it holds in the kernel. */
  readonly clear = (): void => {
    for (const binding of this.#bindings.values()) binding.dispose()
    for (const { channels, unwatch } of this.#targets.values()) {
      for (const channel of channels.values()) channel.dispose()
      unwatch()
    }
    this.#bindings.clear()
    this.#targets.clear()
    this.hasGaps = false
  }

  #findEach<T, Found>(items: readonly T[], reports: boolean, find: (item: T) => Found): Found[] {
    return items.flatMap((item) => {
      try {
        return [find(item)]
      } catch (error) {
        if (reports) reportError(error)
        this.hasGaps = true
        return []
      }
    })
  }

  #find(path: string): NodeRecord {
    return [this.#rootPath, path].reduce((from, part) => {
      const found = findByPath(from, part)
      if (!found) throw notFound(from, part)
      return found
    }, this.#from)
  }

  #bindTrack(given: AdaptedTrack): BoundTrack {
    const record = this.#find(given.track.nodePath)
    const { track, animation } = fitTrack(record, given)
    let target = this.#targets.get(record)
    if (!target) this.#targets.set(record, (target = { channels: new Map(), unwatch: onFree(record, this.clear) }))
    const key = track.properties.join(':')
    let channel = target.channels.get(key)
    if (!channel) target.channels.set(key, (channel = new Channel(record, track)))
    return { track, animation, channel }
  }

  #checkCall({ path, method }: Required<AnimationCall>): void {
    const record = this.#find(path)
    if (typeof Reflect.get(record.node, method) === 'function') return
    throw memberNotFound(record, record.node, method, 'an animation to call')
  }
}
