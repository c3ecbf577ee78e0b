export { removeSwitch, setSwitch } from './detail'
export { addWatcher, createWatchers, destroyWatchers, layerViews, removeWatcher, scanWatchers } from './watchers'
