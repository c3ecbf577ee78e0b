// The arguments that remake each kind of resource. No class is imported, so a game downloads only those it registers.
import type { Animation, AnimationLibrary } from '../animation/index.ts'
import { checkInteger } from '../checks.ts'
import type { Curve, Curve2D, Gradient } from '../curves/index.ts'
import { Vector2 } from '../math/index.ts'
import type { SpriteFrames } from '../sprites/index.ts'
import type { Tile, TileSet, TileSetOptions } from '../tilemap/index.ts'
import { GRID } from '../tilemap/tile-set.ts'
import type { ResourceType } from './resources.ts'
import { isSameValue } from './values.ts'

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
