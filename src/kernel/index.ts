export * from '../generated/abi.ts'
export { kernel, kernelPart, type KernelKind, loadKernel, requireKernel, viewOf } from './kernel.ts'
export { markDirty, setBits, views } from './views.ts'
