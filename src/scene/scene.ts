import { Node2D } from './node2d.ts'

/** The top of a level, menu or screen. One scene is current at a time, as the root's last child. */
export class Scene extends Node2D {
  /** What the scene uses, such as `{ hero: tex('hero.png') }`. All of it is loaded before the scene is constructed. */
  static assets: Readonly<Record<string, unknown>> = {}
}
