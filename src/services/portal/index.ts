export { portal } from './module.ts'
export { type AdvertKind, Portal, type PortalHooks } from './portal.ts'
