import type { ImpulseJoint, JointData, RigidBody } from '@dimforge/rapier2d-compat'
import { Transform2D } from '../../../core/math/index.ts'
import { declareBuiltIn } from '../../../core/properties/table.ts'
import { Node2D } from '../../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../../core/scene/nodes/notifications.ts'
import { alive, nodeError } from '../../../core/scene/nodes/record.ts'
import { ON_NOTIFICATION, RECORD } from '../../../core/scene/nodes/symbols.ts'
import { type Attachment, BODY } from '../body.ts'
import { checkBody, type PhysicsBody2D } from '../nodes/collision-object2d.ts'
import { type Space, spaceOf } from '../space.ts'
import type { Rapier } from './collider-shapes.ts'
import { solverOf } from './rapier.ts'
import type { Frame } from './solver-body.ts'

export const BUILD: unique symbol = Symbol('build')
export const REBUILD: unique symbol = Symbol('rebuild')

/** One of the two things that a joint holds. */
export interface JointEnd {
  readonly rigid: RigidBody
  /** The joint node's space, in the body's frame, as it was when the two were first joined. */
  readonly space: Transform2D
}

/** What a kind of joint is built with. All that it makes here is taken away with it. */
export interface JointKit {
  readonly rapier: Rapier
  readonly a: JointEnd
  readonly b: JointEnd
  join(data: JointData, first: RigidBody, second: RigidBody): ImpulseJoint
  /** Makes a body with no shape, turned as `a` is. */
  addLink(position: { x: number; y: number }, mass: number, inertia: number): RigidBody
}

const frameOf = (body: Frame | null): Transform2D =>
  body ? Transform2D.compose(body, body.angle) : Transform2D.IDENTITY

/**
 * Holds two bodies together, or one to the world, by where the joint and they are at the first step after it has them.
 * It lets go while it or either of them is out of the world.
 */
export abstract class Joint2D extends Node2D {
  static {
    declareBuiltIn(this, {
      nodeA: 'node',
      nodeB: 'node',
      disableCollision: 'boolean',
      'joint:anchors': {
        // Setting a body forgets the anchors. With the bodies in it, this is set after them.
        get: (joint) => (joint.#spaces ? { bodies: [joint.#a, joint.#b], spaces: joint.#spaces } : undefined),
        set(joint, anchors?: { spaces: Transform2D[] }) {
          joint[REBUILD]()
          joint.#spaces = anchors?.spaces ?? null
        },
      },
    })
  }

  #a: PhysicsBody2D | null = null
  #b: PhysicsBody2D | null = null
  #disablesCollision = true
  #space: Space | null = null
  #spaces: Transform2D[] | null = null
  readonly #undo: (() => void)[] = []
  readonly #attachment: Required<Attachment> = {
    attach: () => this.#attach(),
    detach: () => {
      for (const undo of this.#undo.splice(0).reverse()) undo()
      if (this.#space) solverOf(this.#space).unattached.add(this.#attachment)
    },
  };

  abstract [BUILD](kit: JointKit): void

  /** The first body. Default null: the world. */
  get nodeA(): PhysicsBody2D | null {
    return this.#a
  }
  set nodeA(body: PhysicsBody2D | null) {
    this.#setBodies(body === null ? null : checkBody('nodeA', body), this.#b)
  }

  /** The second body. Default null: the world. */
  get nodeB(): PhysicsBody2D | null {
    return this.#b
  }
  set nodeB(body: PhysicsBody2D | null) {
    this.#setBodies(this.#a, body === null ? null : checkBody('nodeB', body))
  }

  /** Whether the two bodies pass through each other. Default true. */
  get disableCollision(): boolean {
    return this.#disablesCollision
  }
  set disableCollision(on: boolean) {
    this[REBUILD]()
    this.#disablesCollision = on
  }

  [REBUILD](): void {
    alive(this[RECORD])
    this.#attachment.detach()
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what !== NOTIFICATION.ENTER_TREE && what !== NOTIFICATION.EXIT_TREE) return
    if (this.#space?.solver) solverOf(this.#space).unattached.delete(this.#attachment)
    this.#space = what === NOTIFICATION.ENTER_TREE ? spaceOf(this[RECORD]) : null
    this.#setListed(this.#space !== null)
    this.#attachment.detach()
  }

  #setBodies(a: PhysicsBody2D | null, b: PhysicsBody2D | null): void {
    if (a && a === b) throw nodeError(this[RECORD], 'INVALID_ARGUMENT', 'cannot join a body to itself.')
    this[REBUILD]()
    this.#setListed(false)
    this.#a = a
    this.#b = b
    this.#spaces = null
    this.#setListed(this.#space !== null)
  }

  #setListed(isListed: boolean): void {
    for (const node of [this.#a, this.#b]) {
      if (node && isListed) (node[BODY].attachments ??= new Set()).add(this.#attachment)
      else node?.[BODY].attachments?.delete(this.#attachment)
    }
  }

  #attach(): void {
    const space = this.#space
    const bodies = [this.#a?.[BODY] ?? null, this.#b?.[BODY] ?? null]
    if (!space || this.#undo.length > 0 || bodies[0] === bodies[1]) return
    if (bodies.some((body) => body && body.space !== space)) return
    const solver = solverOf(space)
    const { rapier, world } = solver
    const ends = bodies.map((body) => body && solver.synced(body))
    const keep = (rigid: RigidBody): RigidBody => {
      this.#undo.push(() => world.removeRigidBody(rigid))
      return rigid
    }
    const spaces = (this.#spaces ??= ends.map((body) => frameOf(body).inverse().mul(this.globalTransform)))
    const [a, b] = ends.map((end, i) => ({
      rigid: end?.rigid ?? keep(world.createRigidBody(rapier.RigidBodyDesc.fixed())),
      space: spaces[i],
    }))
    const join: JointKit['join'] = (data, first, second) => {
      const joint = world.createImpulseJoint(data, first, second, true)
      joint.setContactsEnabled(!this.#disablesCollision)
      this.#undo.push(() => world.removeImpulseJoint(joint, true))
      return joint
    }
    const addLink: JointKit['addLink'] = ({ x, y }, mass, inertia) => {
      const link = rapier.RigidBodyDesc.dynamic()
        .setTranslation(x, y)
        .setRotation(a.rigid.rotation())
        .setGravityScale(0)
      return keep(world.createRigidBody(link.setAdditionalMassProperties(mass, { x: 0, y: 0 }, inertia)))
    }
    this[BUILD]({ rapier, a, b, join, addLink })
  }
}
