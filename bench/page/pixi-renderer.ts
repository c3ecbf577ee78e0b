// Importing 'pixi.js' itself with import() would put all of it in a chunk, with its optional systems.
export { WebGLRenderer } from 'pixi.js'
