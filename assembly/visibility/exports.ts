export { removeSwitch, setSwitch, setViewScale } from './detail'
export { addWatcher, createWatchers, destroyWatchers, layerViews, removeWatcher, scanWatchers } from './watchers'
