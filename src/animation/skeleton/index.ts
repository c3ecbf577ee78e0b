export { BakedAnimation, type BakedAnimationOptions } from './baked-animation.ts'
export { BakedMesh2D } from './baked-mesh2d.ts'
export { Bone2D } from './bone2d.ts'
export { Skeleton2D } from './skeleton2d.ts'
