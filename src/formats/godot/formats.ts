import { invalid } from '../../core/checks.ts'
import { EngineError, reasonOf } from '../../core/errors.ts'
import type { Node, NodeClass } from '../../core/scene/nodes/node.ts'
import { bitmapFont, webFont } from '../../graphics/text/index.ts'
import { ASSET, Asset, type Loadable } from '../../resources/assets/asset.ts'
import { collectAssets } from '../../resources/assets/collect.ts'
import type { AssetFile, AssetFormat } from '../../resources/assets/format.ts'
import { tex } from '../../resources/assets/texture-asset.ts'
import { music, sfx } from '../../services/audio/sound-assets.ts'
import { Sound } from '../../services/audio/sound.ts'
import { SceneBuilder } from '../packed/builder.ts'
import { PackedScene } from '../packed/index.ts'
import { outlines, readOutline } from './outline.ts'
import { Project, withoutScheme } from './project.ts'
import { prepareForPhysics } from './nodes/physics.ts'
import { links } from './resources/resource.ts'
import { scriptValue } from './resources/script-value.ts'
import { SceneWriter } from './scene-writer.ts'
import { mismatch, number, string } from './text/kinds.ts'
import { parseSections } from './text/parser.ts'
import { Reader } from './text/reader.ts'
import { malformed, omit, quote, Source } from './text/source.ts'
import { Section } from './text/values.ts'

export const SCENE_FORMAT = 'godot scene'
export const RESOURCE_FORMAT = 'godot resource'
/** A `.tres` file before it is converted, since what it becomes depends on its use. */
export const SECTION_FORMAT = 'godot resource text'

/** A Godot 4 `.tscn` file, by its path from the asset root. The game needs the `godot()` module. */
export function godotScene(path: string | URL): Asset<PackedScene> {
  return new Asset(SCENE_FORMAT, checkPath(path))
}

/** A Godot 4 `.tres` file, such as sprite frames, a tile set or a theme. `T` is taken on trust. */
export function godotResource<T = unknown>(path: string | URL): Asset<T> {
  return new Asset(RESOURCE_FORMAT, checkPath(path))
}

function checkPath(path: string | URL): string | URL {
  if (typeof path === 'string') return withoutScheme(path)
  if (path instanceof URL) return path
  throw invalid("An asset's path", 'a file name or a URL', path)
}

export const sceneFormat: AssetFormat<PackedScene> = {
  async load(file) {
    const sections = await readFile(file, 'gd_scene')
    const builder = new SceneBuilder()
    const samples = new Map<NodeClass, Node>()
    const sampleOf = (type: NodeClass): Node =>
      samples.get(type) ?? samples.set(type, Reflect.construct(type, []) as Node).get(type)!
    try {
      const root = readOutline(sections, { tree: file.tree, types: file.tree.get(Project).nodeTypes, sampleOf })
      new SceneWriter(builder).write(root)
      const scene = new PackedScene(builder.state, file.tree.get(Project).account(sections[0].source))
      outlines.set(scene, root)
      await prepareForPhysics(root)
      return scene
    } finally {
      for (const sample of samples.values()) sample.free()
      samples.clear()
    }
  },
}

export const sectionFormat: AssetFormat<Section> = {
  async load(file) {
    const [heading, ...sections] = await readFile(file, 'gd_resource')
    const main = sections.find(({ tag }) => tag === 'resource')
    if (!main) throw malformed(heading, 'The file has no [resource] section.')
    for (const [key, attribute] of heading.attributes) main.attributes.set(key, attribute)
    return main
  },
}

export const resourceFormat: AssetFormat = {
  async load(file) {
    const main = await file.load(new Asset<Section>(SECTION_FORMAT, file.url))
    const value = scriptValue(main, { source: main.source, line: main.line, key: 'resource' })
    file.tree.get(Project).account(main.source)
    if (value === null) throw malformed(main, `This ${quote(main.type)} cannot be loaded on its own.`)
    return value
  },
}

const TAGS = ['ext_resource', 'sub_resource', 'resource', 'node', 'connection', 'editable']

/** Parses a file, and loads all that it refers to. */
async function readFile(file: AssetFile, tag: string): Promise<Section[]> {
  const source = new Source(file.path)
  const text = await file.text()
  if (!/^(?:\s|;[^\n]*\n){0,1000}\[gd_/.test(text)) {
    throw malformed({ source, line: 1 }, `It must be text that starts with [${tag}.`)
  }
  let isFirst = true
  const sections = parseSections(text, source, (section) => {
    if (isFirst) checkHeading(section, tag)
    else if (!TAGS.includes(section.tag)) throw malformed(section, `${quote(section.tag)} is not a kind of section.`)
    isFirst = false
  })
  const looped = new Set(
    sections.flatMap(({ properties }) =>
      properties.get('parameters/looping')?.value ? [properties.get('stream')?.value] : [],
    ),
  )
  const externals = sections.filter((section) => section.tag === 'ext_resource')
  await Promise.all(externals.map((section) => link(section, () => loadExternal(file, section, looped.has(section)))))
  return sections
}

function checkHeading(heading: Section, tag: string): void {
  if (heading.tag !== tag) throw malformed(heading, `Expected [${tag}, but found ${quote(heading.tag)}.`)
  const format = new Reader(heading, heading.attributes).get('format', number) ?? 1
  if (format === 3 || format === 4) return
  const remedy = format < 3 ? ' Open the project in Godot 4, and save the file again.' : ''
  throw malformed(heading, `It is in format ${format}, and only 3 and 4 are read.${remedy}`)
}

async function link(section: Section, load: () => Promise<unknown>): Promise<void> {
  try {
    const value = await load()
    links.set(section, value)
    const inner = value instanceof PackedScene ? outlines.get(value)?.place : value instanceof Section ? value : null
    if (inner) section.source.needs.add(inner.source)
  } catch (cause) {
    if (cause instanceof EngineError && cause.code === 'INVALID_GODOT_FILE') throw cause
    // Only a material's blend mode is read, and projects are often shipped without their shaders' materials.
    if (!section.type.endsWith('Material')) throw malformed(section, reasonOf(cause), cause)
    links.set(section, null)
    omit(section, `This material is left out. ${reasonOf(cause)}`)
  }
}

/** Nodes take a sound's asset itself, and any other asset's value. */
async function loadHandle(file: AssetFile, asset: Loadable): Promise<unknown> {
  const value = await file.load(asset)
  return asset instanceof Sound ? asset : value
}

async function loadExternal(file: AssetFile, section: Section, loops: boolean): Promise<unknown> {
  const project = file.tree.get(Project)
  const written = new Reader(section, section.attributes).get('path', string)
  if (!written) return mismatch({ source: section.source, line: section.line, key: 'path' }, 'given')
  const path = withoutScheme(written)
  if (/^[/\\]|:/.test(path) || (path !== written && path.split(/[/\\]/).includes('..'))) {
    throw malformed(section, `${quote(written)} is not a path inside the project.`)
  }
  const script = project.scripts.get(path)
  if (script) return loadScript(file, script)
  const asset =
    project.assets.get(path) ?? assetFor(path === written ? file.resolve(path) : project.assetPath(path), loops)
  if (asset) return loadHandle(file, asset)
  if (section.type === 'Script') {
    omit(section, `The script ${quote(written)} has no class. Give it one in godot({ scripts }).`)
  } else omit(section, `${quote(written)} is left out: this kind of file is not read.`)
  return null
}

function assetFor(path: string, loops: boolean): Loadable | null {
  if (/\.(png|jpe?g|webp|svg|bmp|avif|gif)$/i.test(path)) return tex(path)
  if (/\.(wav|ogg|mp3)$/i.test(path)) return loops ? music(path) : sfx(path)
  if (/\.(ttf|otf|woff2?)$/i.test(path)) return webFont(path)
  if (/\.fnt$/i.test(path)) return bitmapFont(path)
  if (/\.tscn$/i.test(path)) return godotScene(path)
  return /\.tres$/i.test(path) ? new Asset(SECTION_FORMAT, path) : null
}

/** A class's `static assets` stand in for `preload`. */
async function loadScript(file: AssetFile, script: new () => object): Promise<unknown> {
  const load = (asset: Loadable): Promise<unknown> =>
    file.load(asset[ASSET]).catch((error: unknown) => {
      // What is not an `EngineError` is the refusal of a scene that waits for this one, and so is on its way already.
      if (error instanceof EngineError) throw error
    })
  await Promise.all(collectAssets(script).map(load))
  return script
}
