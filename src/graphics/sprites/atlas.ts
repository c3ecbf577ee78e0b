import { checkInteger, checkKeys, didYouMean } from '../../core/checks.ts'
import { EngineError } from '../../core/errors.ts'
import { ASSET, type Asset, type Loadable } from '../../resources/assets/asset.ts'
import { partOf } from '../../resources/assets/texture-asset.ts'
import { checkTextureOptions, FRAME, Texture, type TextureOptions } from '../../resources/textures/texture.ts'
import { type AnimationOptions, SpriteClip, CLIPS, SpriteFrames } from './sprite-frames.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** An atlas has no picture of that name. */
    FRAME_NOT_FOUND: true
  }
}

const PICTURES: unique symbol = Symbol('pictures')

/** An atlas's pictures, in the file's order. */
export type NamedTextures = readonly (readonly [name: string, texture: Texture])[]

/** An animation whose frames are names or numbers in an atlas. Without `frames`, it adjusts one that the file has. */
export type AtlasAnimation = Partial<AnimationOptions<string | number>>

/** How `atlas()`, `aseprite()` and `sheet()` read their files. */
export interface AtlasOptions extends TextureOptions {
  /** Animations to add to those in the file, or changes to them. */
  animations?: Readonly<Record<string, AtlasAnimation>>
}

export function checkAtlasOptions<T extends AtlasOptions>(what: string, options: T, more: readonly string[] = []): T {
  checkTextureOptions(checkKeys(what, options, ['filter', 'resolution', 'animations', ...more]))
  return options
}

/** Pictures that share images, and the animations made of them. */
export class Atlas extends SpriteFrames {
  readonly #pictures: { list: NamedTextures; byName: ReadonlyMap<string, Texture> }

  /** Use `atlas()`, `aseprite()` or `sheet()`. */
  constructor(list: NamedTextures = []) {
    super()
    this.#pictures = { list, byName: new Map(list) }
  }

  [PICTURES](): { list: NamedTextures; byName: ReadonlyMap<string, Texture> } {
    return this.#pictures
  }

  /** The pictures' names, in the file's order. */
  get frameNames(): string[] {
    return this[PICTURES]().list.map(([name]) => name)
  }

  /** A picture, by its name or its number from 0. */
  frame(key: string | number): Texture {
    const { list, byName } = this[PICTURES]()
    if (typeof key === 'number') return list[checkInteger("A frame's number", key, 0, list.length - 1)][1]
    const texture = byName.get(key)
    if (texture) return texture
    throw new EngineError('FRAME_NOT_FOUND', `There is no frame "${key}".${didYouMean(String(key), byName.keys())}`)
  }
}

/** Puts the animations that a file gives together with the game's. With none at all, every picture plays as `'default'`. */
export function buildAtlas(
  pictures: NamedTextures,
  inFile: ReadonlyMap<string, AtlasAnimation>,
  { animations = {} }: AtlasOptions,
  fallback: AtlasAnimation = {},
): Atlas {
  const atlas = new Atlas(pictures)
  const all = new Map(inFile)
  const everyPicture = { frames: pictures.map((_, index) => index), ...fallback }
  for (const [name, changes] of Object.entries(animations)) {
    const base = changes.frames ? {} : (inFile.get(name) ?? (name === 'default' ? everyPicture : null))
    if (!base) throw new Error(`It has no animation "${name}", so that needs frames.${didYouMean(name, inFile.keys())}`)
    all.set(name, { ...base, ...changes })
  }
  if (all.size === 0) all.set('default', everyPicture)
  for (const [name, options] of all) {
    atlas[CLIPS]().set(
      name,
      new SpriteClip(name, { ...options, frames: options.frames?.map((key) => atlas.frame(key)) }),
    )
  }
  return atlas
}

/** An atlas that comes from a file. Once it is loaded, use it as any other. */
export class AtlasAsset extends Atlas implements Loadable<Atlas> {
  readonly [ASSET]: Asset<Atlas>

  /** Use `atlas()`, `aseprite()` or `sheet()`. */
  constructor(asset: Asset<Atlas>) {
    super()
    this[ASSET] = asset
  }

  override [CLIPS](): Map<string, SpriteClip> {
    return this[ASSET].value[CLIPS]()
  }

  override [PICTURES](): ReturnType<Atlas[typeof PICTURES]> {
    return this[ASSET].value[PICTURES]()
  }

  /** A picture, by its name or its number from 0. It may be taken before the file has loaded. */
  override frame(key: string | number): Texture {
    return partOf(this, new Texture(() => this[ASSET].value.frame(key)[FRAME]()))
  }
}
