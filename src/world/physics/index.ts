export { Area2D } from './area2d.ts'
export { CharacterBody2D } from './character-body2d.ts'
export { CollisionObject2D, PhysicsBody2D } from './collision-object2d.ts'
export { CollisionPolygon2D, CollisionShape2D } from './collision-shape2d.ts'
export { PhysicsDebugDraw2D } from './debug-draw2d.ts'
export { Joint2D } from './joint2d.ts'
export { DampedSpringJoint2D, GrooveJoint2D, PinJoint2D } from './joints.ts'
export { physics, type PhysicsOptions, type RapierBuild } from './module.ts'
export type { KinematicCollision } from './mover.ts'
export type { Contact } from './part.ts'
export type { CastHit, PhysicsWorld, QueryOptions, RayOptions, ShapeQueryOptions } from './physics-world.ts'
export { RayCast2D } from './ray-cast2d.ts'
export { RigidBody2D } from './rigid-body2d.ts'
export {
  CapsuleShape2D,
  CircleShape2D,
  PolygonShape2D,
  RectangleShape2D,
  SegmentShape2D,
  Shape2D,
  WorldBoundaryShape2D,
} from './shapes.ts'
export { AnimatableBody2D, StaticBody2D } from './static-body2d.ts'
