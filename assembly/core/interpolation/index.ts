export { computeDrawnGlobal } from './blend'
export { beginStep, endStep, propagateForDraw } from './steps'
export { isInterpolated, resetInterpolation, setInterpolated } from './tracks'
