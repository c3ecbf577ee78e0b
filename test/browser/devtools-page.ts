// A small game under a strict content security policy, stepped by hand. It is drawn at 200 x 150, 20 px from the corner.
import * as core from 'ironbark'
import { startGame } from 'ironbark/browser'
import { attachDevtools } from 'ironbark/devtools'

const { Camera2D, CanvasLayer, ColorRect, defineLayers, Label, Recorder, Scene, v } = core

class Hero extends ColorRect {
  speed = 0
  override process() {
    this.x += this.speed
  }
}

class Level extends Scene {
  floor = this.add(new ColorRect({ name: 'Floor', width: 200, height: 150, color: '#0000ff' }))
  hero = this.add(
    new Hero({ name: 'Hero', x: 100, y: 80, width: 20, height: 10, color: '#ff0000', drawLayer: 'actors' }),
  )
  camera = this.add(new Camera2D({ position: v(100, 75), zoom: 4 }))
  caption = this.add(new CanvasLayer({ name: 'Hud' })).add(new Label({ name: '<img src=x onerror=alert(1)>' }))
  heard: string[] = []
  override input(event) {
    if (event.type === 'keyDown' || event.type === 'pointerDown') this.heard.push(event.type)
  }
}

const canvas = document.body.appendChild(document.createElement('canvas'))
canvas.style.cssText = 'position:fixed;left:10px;top:10px;padding:6px;border:4px solid;width:200px;height:150px'
const options = { main: Level, viewport: { width: 400, height: 300 }, layers: defineLayers({ world: {}, actors: {} }) }
const recorder = new Recorder()
const game = await startGame(recorder.attach({ ...options, canvas, autoRun: false }))
const tools = attachDevtools(game, { open: true })

function colorAt(x: number, y: number): number[] {
  const context = new OffscreenCanvas(1, 1).getContext('2d')!
  context.drawImage(canvas, -x, -y)
  return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)]
}

Object.assign(globalThis, { core, startGame, attachDevtools, game, recorder, tools, colorAt })
