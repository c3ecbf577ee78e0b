// The `ironbark/navigation` entry point: finding the way on grids, flow fields and meshes.
export { navigation } from './module.ts'
