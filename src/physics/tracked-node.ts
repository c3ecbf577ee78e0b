import type { Vector2, Vector2Like } from '../math/index.ts'
import { Node2D } from '../scene/node2d.ts'

export const ON_MOVED: unique symbol = Symbol('onMoved')

/** A node that hears of every change to its own transform. The other ways to move a node all end in these setters. */
export abstract class TrackedNode2D extends Node2D {
  abstract [ON_MOVED](): void

  override get x(): number {
    return super.x
  }
  override set x(value: number) {
    super.x = value
    this[ON_MOVED]()
  }

  override get y(): number {
    return super.y
  }
  override set y(value: number) {
    super.y = value
    this[ON_MOVED]()
  }

  override get position(): Vector2 {
    return super.position
  }
  override set position(value: Vector2Like) {
    super.position = value
    this[ON_MOVED]()
  }

  override get rotation(): number {
    return super.rotation
  }
  override set rotation(value: number) {
    super.rotation = value
    this[ON_MOVED]()
  }

  override get scale(): Vector2 {
    return super.scale
  }
  override set scale(value: Vector2Like) {
    super.scale = value
    this[ON_MOVED]()
  }

  override get skew(): number {
    return super.skew
  }
  override set skew(value: number) {
    super.skew = value
    this[ON_MOVED]()
  }

  override get topLevel(): boolean {
    return super.topLevel
  }
  override set topLevel(value: boolean) {
    super.topLevel = value
    this[ON_MOVED]()
  }
}
