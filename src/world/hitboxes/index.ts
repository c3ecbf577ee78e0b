export { Hitbox, type HitboxOptions } from './hitbox.ts'
export { Hitboxes, type NearestHitboxOptions } from './hitboxes.ts'
