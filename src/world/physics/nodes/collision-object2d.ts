import { checkBits, checkInteger, invalid } from '../../../core/checks.ts'
import { RUNS, views } from '../../../core/kernel/index.ts'
import { FRACTION, NOT_NEGATIVE } from '../../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../../core/properties/table.ts'
import { checkProperty } from '../../../core/properties/values.ts'
import { Node2D } from '../../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../../core/scene/nodes/notifications.ts'
import { alive, INSIDE } from '../../../core/scene/nodes/record.ts'
import { ON_NOTIFICATION, RECORD, SLOT } from '../../../core/scene/nodes/symbols.ts'
import { collisionKernel } from '../../../generated/world/collision/part.ts'
import { writeBatch } from '../../collision/pieces.ts'
import { BODY, Body } from '../body.ts'
import { spaceOf } from '../space.ts'
import { signalFreeing } from '../touches.ts'

/** The body of a node that has not been freed. */
export function bodyOf(node: CollisionObject2D): Body {
  alive(node[RECORD])
  return node[BODY]
}

function refilter(body: Body): void {
  body.writeFilter()
  if (body.kind !== 'area') body.space?.solver?.refilter(body)
}

function writeExceptions(body: Body): void {
  const exceptions = (body.exceptions ??= new Set())
  for (const old of exceptions) if (old.node.isFreed) exceptions.delete(old)
  writeBatch(Array.from(exceptions, ({ id }) => id))
  collisionKernel().setExceptions(body.id)
  refilter(body)
}

const bitOf = (layer: number): number => 1 << (checkInteger("A layer's number", layer, 1, 32) - 1)

/**
 * What bodies and areas share. Their shapes are their `CollisionShape2D` and `CollisionPolygon2D` children. They are
 * in the world while they are inside a tree and their process mode is not `'disabled'`.
 */
export abstract class CollisionObject2D extends Node2D {
  static {
    declareBuiltIn(this, { collisionLayer: 'integer', collisionMask: 'integer' })
  }

  readonly [BODY]: Body = new Body(this, collisionKernel().createCollider(this[SLOT]))

  /** A bit for each of the 32 layers that it is in. Default 1. */
  get collisionLayer(): number {
    return bodyOf(this).layer
  }
  set collisionLayer(bits: number) {
    if (checkBits('collisionLayer', bits) === bodyOf(this).layer) return
    this[BODY].layer = bits >>> 0
    refilter(this[BODY])
  }

  /** A bit for each layer that it notices, or is stopped by. Default 1. */
  get collisionMask(): number {
    return bodyOf(this).mask
  }
  set collisionMask(bits: number) {
    if (checkBits('collisionMask', bits) === bodyOf(this).mask) return
    this[BODY].mask = bits >>> 0
    refilter(this[BODY])
  }

  /** Whether it is in a layer, numbered from 1 to 32. */
  getCollisionLayerValue(layer: number): boolean {
    return (this.collisionLayer & bitOf(layer)) !== 0
  }

  /** Puts it in a layer, numbered from 1 to 32, or takes it out. */
  setCollisionLayerValue(layer: number, on: boolean): void {
    this.collisionLayer = on ? this.collisionLayer | bitOf(layer) : this.collisionLayer & ~bitOf(layer)
  }

  /** Whether its mask names a layer, numbered from 1 to 32. */
  getCollisionMaskValue(layer: number): boolean {
    return (this.collisionMask & bitOf(layer)) !== 0
  }

  /** Adds a layer, numbered from 1 to 32, to its mask, or takes it out. */
  setCollisionMaskValue(layer: number, on: boolean): void {
    this.collisionMask = on ? this.collisionMask | bitOf(layer) : this.collisionMask & ~bitOf(layer)
  }

  override [ON_NOTIFICATION](what: number): void {
    const body = this[BODY]
    if (what === NOTIFICATION.PREDELETE) signalFreeing(body)
    else if (what === NOTIFICATION.EXIT_TREE) body.space?.remove(body)
    else if (what === NOTIFICATION.ENTER_TREE || what === NOTIFICATION.ENABLED || what === NOTIFICATION.DISABLED) {
      const belongs = (this[RECORD].state & INSIDE) !== 0 && (views.flags[this[SLOT]] & RUNS) !== 0
      if (!belongs) body.space?.remove(body)
      else if (!body.space) spaceOf(this[RECORD]).add(body)
    }
  }
}

/** Something solid. */
export abstract class PhysicsBody2D extends CollisionObject2D {
  static {
    declareBuiltIn(this, {
      friction: NOT_NEGATIVE,
      bounce: FRACTION,
      'body:exceptions': {
        get: (node) => [...(bodyOf(node).exceptions ?? [])].flatMap(({ node: other }) => (other.isFreed ? [] : other)),
        set(node, others: readonly PhysicsBody2D[]) {
          bodyOf(node).exceptions?.clear()
          writeExceptions(node[BODY])
          for (const other of others) if (other) node.addCollisionExceptionWith(other)
        },
      },
    })
  }

  /** How much its surface grips rigid bodies. Of two that touch, the lower counts. Default 1. */
  get friction(): number {
    return bodyOf(this).friction
  }
  set friction(friction: number) {
    bodyOf(this).friction = checkProperty(this, 'friction', friction)
    this[BODY].space?.solver?.resurface(this[BODY])
  }

  /** How much speed a rigid body keeps as it rebounds, from 0 to 1. Of two that touch, the higher counts. Default 0. */
  get bounce(): number {
    return bodyOf(this).bounce
  }
  set bounce(bounce: number) {
    bodyOf(this).bounce = checkProperty(this, 'bounce', bounce)
    this[BODY].space?.solver?.resurface(this[BODY])
  }

  /** Lets this body and another pass through each other, whatever their layers. */
  addCollisionExceptionWith(other: PhysicsBody2D): void {
    const exceptions = (bodyOf(this).exceptions ??= new Set())
    exceptions.add(checkBody('The other body', other)[BODY])
    writeExceptions(this[BODY])
  }

  /** Undoes `addCollisionExceptionWith`. */
  removeCollisionExceptionWith(other: PhysicsBody2D): void {
    if (bodyOf(this).exceptions?.delete(checkBody('The other body', other)[BODY])) writeExceptions(this[BODY])
  }
}

export function checkBody(what: string, body: PhysicsBody2D): PhysicsBody2D {
  if (body instanceof PhysicsBody2D) return body
  throw invalid(what, 'a rigid, static, animatable or character body', body)
}
