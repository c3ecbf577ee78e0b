export { configureCharacter } from './character'
export { settleCharacters } from './riding'
export { applyFloorSnap, countHits, describeHit, dropThroughFloor, isSqueezed } from './slide'
export { moveAndCollide, moveAndSlide, readCharacter } from './slide'
