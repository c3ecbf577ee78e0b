export type { Contact } from '../collision/pieces.ts'
export {
  CapsuleShape2D,
  CircleShape2D,
  PolygonShape2D,
  RectangleShape2D,
  SegmentShape2D,
  Shape2D,
  WorldBoundaryShape2D,
} from '../collision/shapes.ts'
export { physics, type PhysicsOptions } from './module.ts'
export { Area2D } from './nodes/area2d.ts'
export { CharacterBody2D, type KinematicCollision } from './nodes/character-body2d.ts'
export { CollisionObject2D, PhysicsBody2D } from './nodes/collision-object2d.ts'
export { CollisionPolygon2D, CollisionShape2D } from './nodes/collision-shape2d.ts'
export { PhysicsDebugDraw2D } from './nodes/debug-draw2d.ts'
export { RayCast2D } from './nodes/ray-cast2d.ts'
export { AnimatableBody2D, StaticBody2D } from './nodes/static-body2d.ts'
export type { CastHit, PhysicsWorld, QueryOptions, RayOptions, ShapeQueryOptions } from './physics-world.ts'
export { Joint2D } from './rigid/joint2d.ts'
export { DampedSpringJoint2D, GrooveJoint2D, PinJoint2D } from './rigid/joints.ts'
export type { RapierBuild } from './rigid/rapier.ts'
export { RigidBody2D } from './rigid/rigid-body2d.ts'
