import type { GameOptions } from 'ironbark'
import { godot, godotScene, readGodotProject } from 'ironbark/godot'
import { physics } from 'ironbark/physics'
import { ui } from 'ironbark/ui'
import { scripts } from './scripts.ts'

/** The game's options, from the text of its `project.godot`. */
export function optionsFor(project: string): GameOptions {
  const { viewport, input, gravity } = readGodotProject(project)
  return {
    main: godotScene('res://level.tscn'),
    viewport,
    input,
    modules: [godot({ scripts }), physics({ gravity }), ui()],
  }
}
