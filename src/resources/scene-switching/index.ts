export { type LoadingScreen, loadingScreen } from './loading-screen.ts'
export { BetweenScenes } from './scene-switcher.ts'
