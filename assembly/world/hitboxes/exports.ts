export { createHitbox, filterHitbox, shapeHitbox } from './placement'
export { foundHitboxes, hitboxesInBox, hitboxesInCircle, hitboxesOnHitbox, hitboxPairs } from './queries'
export { nearestHitbox, nodeOfHitbox, pairHitboxes } from './queries'
