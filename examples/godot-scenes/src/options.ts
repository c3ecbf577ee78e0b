import { type GameOptions, Scene } from 'ironbark'
import { godot, godotScene, readGodotProject } from 'ironbark/godot'
import { physics } from 'ironbark/physics'
import { ui } from 'ironbark/ui'
import { scripts } from './scripts.ts'

class Main extends Scene {
  static override assets = { level: godotScene('res://level.tscn') }

  override ready(): void {
    this.add(Main.assets.level.value.instantiate())
  }
}

/** The game's options, from the text of its `project.godot`. */
export function optionsFor(project: string): GameOptions {
  const { viewport, input, gravity } = readGodotProject(project)
  return { main: Main, viewport, input, modules: [godot({ scripts }), physics({ gravity }), ui()] }
}
