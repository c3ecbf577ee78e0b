import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createGame } from 'ironbark'
import { godot, godotScene } from 'ironbark/godot'
import { ui } from 'ironbark/ui'
import { onTestFinished, vi } from 'vitest'

export const IMAGE = '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="32"/>'
export const scene = (body) => `[gd_scene format=3]\n${body}\n`

export function silenceWarnings() {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  return warn
}

/** A game over a new folder that has these files. */
export async function project(files, options = {}, modules = []) {
  const assetRoot = mkdtempSync(join(tmpdir(), 'godot project '))
  const write = (path, contents) => {
    mkdirSync(dirname(join(assetRoot, path)), { recursive: true })
    writeFileSync(join(assetRoot, path), contents)
  }
  for (const [path, contents] of Object.entries({ 'image.svg': IMAGE, ...files })) write(path, contents)
  const game = await createGame({ assetRoot, modules: [godot(options), ui(), ...modules] })
  onTestFinished(() => {
    game.destroy()
    rmSync(assetRoot, { recursive: true })
  })
  const load = (path = 'main.tscn') => game.tree.assets.load(godotScene(path))
  const open = async (path?) => game.scene.add((await load(path)).instantiate())
  return { game, write, load, open, warn: silenceWarnings() }
}
