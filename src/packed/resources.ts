// How resources are written to JSON: as the name of a registered class or function, and the arguments that remake them.
// No resource class is imported here, so a game downloads just the resources that it registers.
import type { Animation, AnimationLibrary } from '../animation/index.ts'
import { ASSET, type Asset, type Loadable } from '../assets/asset.ts'
import { checkInteger } from '../checks.ts'
import { Vector2 } from '../math/index.ts'
import type { Curve, Curve2D, Gradient } from '../meshes/index.ts'
import type { ModuleContext } from '../modules/module.ts'
import { Registry } from '../modules/registry.ts'
import type { SpriteFrames } from '../sprites/index.ts'
import type { Tile, TileSet, TileSetOptions } from '../tilemap/index.ts'
import { GRID } from '../tilemap/tile-set.ts'
import { isSameValue } from './values.ts'

/** How one kind of object is stored in a scene's JSON. */
export interface ResourceType {
  /** Makes one from stored arguments. They come from a file, so it must check them. */
  make(...args: never[]): object
  /** The arguments that make an equal one, or undefined if `value` is of another kind. */
  argumentsOf(value: object): readonly unknown[] | undefined
}

/** A function such as `tex` or `sfx`. */
export type AssetMaker = (path: string, options?: never) => Loadable

/** The kinds of resource that a scene's JSON may name. `sceneClasses` fills it. */
export const ResourceTypes: Registry<ResourceType> = /* @__PURE__ */ new Registry('resource type', 'scene')

/** The functions that make the assets which a scene's JSON may name. `sceneClasses` fills it. */
export const AssetMakers: Registry<AssetMaker> = /* @__PURE__ */ new Registry('asset maker', 'scene')

/** A game may list a maker that one of its modules registers too, in either order. */
export function registerMaker(context: ModuleContext, name: string, maker: AssetMaker): void {
  if (context.entries(AssetMakers).get(name) !== maker) context.register(AssetMakers, name, maker)
}

const byAnimation = <T>(holder: { animationNames: string[] }, read: (name: string) => T): Record<string, T> =>
  Object.fromEntries(holder.animationNames.map((name) => [name, read(name)]))

function clipOf(frames: SpriteFrames, name: string): object {
  const indices = Array.from({ length: frames.getFrameCount(name) }, (_, index) => index)
  return {
    frames: indices.map((index) => frames.getFrameTexture(name, index)),
    durations: indices.map((index) => frames.getFrameDuration(name, index)),
    fps: frames.getAnimationSpeed(name),
    loop: frames.getAnimationLoop(name),
  }
}

/** The classes whose constructors do not simply take their public fields as one object. */
const CONSTRUCTOR_ARGUMENTS: Readonly<Record<string, (value: never) => unknown[]>> = {
  Curve: ({ points }: Curve) => [points],
  Curve2D: ({ points }: Curve2D) => [points],
  Gradient: ({ stops, interpolation }: Gradient) => [stops, interpolation],
  SpriteFrames: (frames: SpriteFrames) => [byAnimation(frames, (name) => clipOf(frames, name))],
  Animation: ({ length, loopMode, tracks, calls }: Animation) => [{ length, loopMode, tracks, calls }],
  AnimationLibrary: (library: AnimationLibrary) => [byAnimation(library, (name) => library.getAnimation(name))],
}

/** A class that cannot be remade from its fields is refused now, and not once the file is all that is left. */
function fieldsOf(value: object, name: string, type: new (...args: never[]) => object): object {
  const fields = Object.fromEntries(Object.entries(value))
  const remade = new type(fields as never)
  const isSameClass = (a: object, b: object): boolean => a.constructor === b.constructor
  // A constructor may normalise a vector again, which can move its last digit.
  const isKept = (a: unknown, b: unknown): boolean =>
    a instanceof Vector2 && b instanceof Vector2 ? a.distanceTo(b) < 1e-12 : isSameValue(a, b, isSameClass)
  const lost = Object.keys(fields).find((key) => !isKept(fields[key], Reflect.get(remade, key)))
  if (lost === undefined) return fields
  throw new Error(`The constructor of ${name} does not take "${lost}". Register the class in ResourceTypes.`)
}

export function classResource(name: string, type: new (...args: never[]) => object): ResourceType {
  const read = Object.hasOwn(CONSTRUCTOR_ARGUMENTS, name) ? CONSTRUCTOR_ARGUMENTS[name] : null
  return {
    make: (...args) => new type(...args),
    argumentsOf(value) {
      if (value.constructor !== type) return undefined
      return read ? read(value as never) : [fieldsOf(value, name, type)]
    },
  }
}

type TileEntry = Omit<Tile, 'tileSet' | 'id' | 'addAlternative'>

export function tileSetResource(type: typeof TileSet): ResourceType {
  return {
    make(options: TileSetOptions, tiles: TileEntry[]) {
      const tileSet = new type(options)
      for (const { texture, ...tile } of tiles) tileSet.addTile(texture, tile)
      return tileSet
    },
    argumentsOf(value) {
      if (!(value instanceof type)) return undefined
      const { tileSize, shape, layout, offsetAxis, alignment, physicsLayers, data, tiles } = value as TileSet
      const { pitch } = value[GRID]
      const side = offsetAxis === 'vertical' ? pitch.x - tileSize.x : pitch.y * 2 - tileSize.y
      const options = { tileSize, shape, layout, offsetAxis, alignment, physicsLayers, data }
      const entries = tiles.map(({ tileSet: _set, id: _id, ...tile }): TileEntry => tile)
      return [shape === 'hexagonal' ? { ...options, hexSideLength: side } : options, entries]
    },
  }
}

/** A tile that a property holds is stored as its set and its id. */
export const TILE: ResourceType = {
  make: (tileSet: TileSet, id: number) => tileSet.tiles[checkInteger('A tile', id, 0, tileSet.tiles.length - 1)],
  argumentsOf: (value) => ('addAlternative' in value ? [(value as Tile).tileSet, (value as Tile).id] : undefined),
}

/** For `flatBox` and `textureBox`, which make objects of one class. */
export function styleBoxResource(make: (options: never) => object, isTextured: boolean): ResourceType {
  const { constructor } = isTextured ? Object : make({} as never)
  return {
    make,
    argumentsOf(value) {
      const { options, padding } = value as { options?: object; padding?: object }
      const fits = isTextured ? padding && options && 'texture' in options : value.constructor === constructor
      return fits && 'texture' in options! === isTextured ? [options] : undefined
    },
  }
}

/** Whether `maker` makes assets of this one's format. Making an asset loads nothing. */
export function makes(maker: AssetMaker, { format, path, options }: Asset): boolean {
  try {
    return maker(path, options as never)[ASSET].format === format
  } catch {
    return false
  }
}
