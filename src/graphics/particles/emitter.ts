import { kernel, viewOf } from '../../core/kernel/index.ts'
import { Rect2 } from '../../core/math/index.ts'
import { perTree } from '../../core/modules/per-tree.ts'
import { FREEING, type NodeRecord } from '../../core/scene/nodes/record.ts'
import type { Signal } from '../../core/scene/scripts/signal.ts'
import type { TreeCore } from '../../core/scene/tree/tree-core.ts'
import * as abi from '../../generated/graphics/particles/abi.ts'
import { particlesKernel } from '../../generated/graphics/particles/part.ts'
import { drawerId } from '../draw-lists/custom-draw.ts'
import { BLEND_MODES, NO_TINT, setQuadCount, writeCustomQuad } from '../draw-lists/quads.ts'
import { drawParticles, framesById } from './drawer.ts'
import { ParticleSettings } from './settings.ts'

/** The emitters that are inside a tree, by the kernel's id. */
const emittersById: (Emitter | undefined)[] = []
/** For each tree that has had an emitter, those whose settings have changed since its last step. */
const editedIn = /* @__PURE__ */ perTree((core): Set<Emitter> => {
  core.hooks.add('beforeDraw', (dt) => step(core, dt))
  return new Set()
})

function step(core: TreeCore, dt: number): void {
  for (const emitter of editedIn(core)) emitter.sendSettings()
  const count = particlesKernel().stepEmitters(core.id, dt, core.passes.runBit)
  if (count === 0) return
  const ids = viewOf(Int32Array, kernel.batchSlots()).subarray(0, count)
  for (const emitter of Array.from(ids, (id) => emittersById[id]!)) if (emitter.isInside) emitter.finished?.emit()
}

/** The engine's side of a `Particles2D`. Outside a tree it holds its particles itself, so the collector frees them. */
export class Emitter {
  readonly settings = new ParticleSettings()
  finished: Signal | null = null
  readonly #record: NodeRecord
  /** The kernel's id, or 0 outside a tree. */
  #id = 0
  readonly #keptState = new Float64Array(abi.STATE_WORDS)
  #keptParticles: Float64Array | null = null
  #isSeeded = false

  constructor(record: NodeRecord) {
    this.#record = record
    this.isEmitting = true
  }

  get isInside(): boolean {
    return this.#id !== 0
  }

  get count(): number {
    return this.#state[abi.ALIVE]
  }

  /** The living, and those that wait to be released. */
  get claimed(): number {
    return this.count + this.#state[abi.OWED]
  }

  get isEmitting(): boolean {
    return this.#state[abi.EMITTING] !== 0
  }
  set isEmitting(emitting: boolean) {
    const state = this.#state
    if (emitting && !state[abi.EMITTING]) state[abi.CLOCK] = state[abi.BORN] = 0
    state[abi.EMITTING] = emitting ? 1 : 0
  }

  edit(): ParticleSettings {
    if (this.#id) editedIn(this.#record.core!).add(this)
    return this.settings
  }

  burst(count: number): void {
    if (this.#id && editedIn(this.#record.core!).has(this)) this.sendSettings()
    if (this.#id) particlesKernel().burst(this.#id, count)
    else this.#keptState[abi.OWED] += count
  }

  restart(): void {
    const state = this.#state
    state[abi.ALIVE] = state[abi.OWED] = state[abi.EMITTING] = 0
    this.isEmitting = true
  }

  enter(): void {
    const { core, slot } = this.#record
    if (!this.#isSeeded) this.#keptState[abi.SEED] = core!.tree.fxRng.int(-0x80000000, 0x7fffffff)
    this.#isSeeded = true
    this.#id = particlesKernel().createEmitter(slot)
    emittersById[this.#id] = this
    this.#state.set(this.#keptState)
    const kept = this.#keptParticles
    if (kept) viewOf(Float64Array, particlesKernel().emitterParticles(this.#id, kept.length)).set(kept)
    this.#keptParticles = null
    this.sendSettings()
  }

  exit(): void {
    const id = this.#id
    const { core, slot, state } = this.#record
    if (id === 0) return
    this.#keptState.set(this.#state)
    if (state & FREEING) this.#keptState[abi.ALIVE] = 0
    const words = this.#keptState[abi.ALIVE] * abi.PARTICLE_WORDS
    if (words > 0) this.#keptParticles = viewOf(Float64Array, particlesKernel().emitterParticles(id, 0)).slice(0, words)
    particlesKernel().destroyEmitter(id)
    emittersById[id] = framesById[id] = undefined
    editedIn(core!).delete(this)
    setQuadCount(slot, 0)
    this.#id = 0
  }

  sendSettings(): void {
    const { settings } = this
    const { core, slot } = this.#record
    editedIn(core!).delete(this)
    const state = this.#state
    if (state[abi.LOCAL_COORDS] !== settings.numbers[abi.LOCAL_COORDS]) state[abi.ALIVE] = 0
    framesById[this.#id] = settings.frame
    settings.send(this.#id)
    const blend = BLEND_MODES.indexOf(settings.blendMode)
    setQuadCount(slot, 1)
    // Each step writes the bounds.
    writeCustomQuad(slot, 0, drawerId(drawParticles), new Rect2(), this.#id, 0, NO_TINT, blend)
  }

  get #state(): Float64Array {
    return this.#id ? viewOf(Float64Array, particlesKernel().emitterState(this.#id)) : this.#keptState
  }
}
