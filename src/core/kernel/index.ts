export * from '../../generated/abi.ts'
export { directCalls, kernel, type KernelKind, loadKernel, requireKernel, viewOf } from './kernel.ts'
export { markDirty, setBits, views } from './views.ts'
