import { type InputEvent, MOUSE, Node2D, Signal, type Sprite2D, v, Vector2 } from 'ironbark'
import { Area2D, CharacterBody2D } from 'ironbark/physics'
import { TextLabel } from 'ironbark/ui'

const BOTTOM = 600

class Hero extends CharacterBody2D {
  /** The scene file fills this in. */
  sprite!: Sprite2D
  speed = 220
  jumpSpeed = 560
  #start = Vector2.ZERO

  override ready(): void {
    this.#start = this.position
  }

  override physicsProcess(dt: number): void {
    const { input, physics } = this.tree
    const way = input.getAxis('left', 'right')
    const jumps = this.isOnFloor && input.isActionJustPressed('jump')
    this.velocity = v(way * this.speed, jumps ? -this.jumpSpeed : this.velocity.y + physics.gravity.y * dt)
    this.moveAndSlide()
    if (way !== 0) this.sprite.flipH = way < 0
    this.sprite.frame = way === 0 ? 0 : Math.floor(this.tree.time * 8) % 2
    if (this.y < BOTTOM) return
    this.position = this.#start
    this.resetInterpolation()
  }
}

class Gem extends Area2D {
  readonly collected = new Signal<[worth: number]>()
  worth = 1

  onBodyEntered(): void {
    this.removeFromGroup('gems')
    this.collected.emit(this.worth)
    this.queueFree()
  }
}

class Level extends Node2D {
  #score = 0

  override ready(): void {
    // The finger on the restart button is still down.
    if (this.tree.input.touches.size > 0) this.#showTouchControls()
  }

  override process(): void {
    if (this.tree.input.isActionJustPressed('restart')) void this.tree.reloadCurrentScene()
  }

  override input(event: InputEvent): void {
    if (event.type === 'pointerDown' && event.pointer !== MOUSE) this.#showTouchControls()
  }

  #showTouchControls(): void {
    this.getNode('%TouchControls', Node2D).visible = true
  }

  onGemCollected(worth: number): void {
    this.#score += worth
    const isDone = this.tree.getNodesInGroup('gems').length === 0
    this.getNode('%Score', TextLabel).text = `${isDone ? 'All found! ' : ''}Score: ${this.#score}`
  }
}

/** The class that stands in for each script that the scenes name. */
export const scripts = { 'res://hero.gd': Hero, 'res://gem.gd': Gem, 'res://level.gd': Level }
