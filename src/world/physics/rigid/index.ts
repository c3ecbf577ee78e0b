// The classes that need Rapier, as games import them. A rigid body can be made at any moment, so Rapier must be there from
// the start. Each export is a call that is marked pure: a bundler keeps it only if some chunk uses that name, and then it
// runs here, beside `physics()`, however late that chunk is loaded. With no bundler, all of them run.
import type { Space } from '../space.ts'
import { DampedSpringJoint2D, GrooveJoint2D, PinJoint2D } from './joints.ts'
import { loadRapier } from './rapier.ts'
import { RigidBody2D } from './rigid-body2d.ts'

/** Null unless the game's code uses any of these classes. */
export let loadWantedRapier: ((space: Space) => Promise<void>) | null = null

function wantingRapier<Class>(type: Class): Class {
  loadWantedRapier = loadRapier
  return type
}

/** A body that gravity, forces and collisions move. Setting its position or rotation teleports it. */
const WantedRigidBody2D: typeof RigidBody2D = /* @__PURE__ */ wantingRapier(RigidBody2D)
type WantedRigidBody2D = RigidBody2D

/** A hinge at this node's position. Mirroring it mirrors its limits and its motor. */
const WantedPinJoint2D: typeof PinJoint2D = /* @__PURE__ */ wantingRapier(PinJoint2D)
type WantedPinJoint2D = PinJoint2D

/** A spring from this node's position, on `nodeA`, to `length` down its y axis, on `nodeB`. */
const WantedDampedSpringJoint2D: typeof DampedSpringJoint2D = /* @__PURE__ */ wantingRapier(DampedSpringJoint2D)
type WantedDampedSpringJoint2D = DampedSpringJoint2D

/** A slot in `nodeA`, from this node's position down its y axis, in which a point of `nodeB` slides and turns. */
const WantedGrooveJoint2D: typeof GrooveJoint2D = /* @__PURE__ */ wantingRapier(GrooveJoint2D)
type WantedGrooveJoint2D = GrooveJoint2D

export {
  WantedDampedSpringJoint2D as DampedSpringJoint2D,
  WantedGrooveJoint2D as GrooveJoint2D,
  WantedPinJoint2D as PinJoint2D,
  WantedRigidBody2D as RigidBody2D,
}
