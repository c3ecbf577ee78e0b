// The values that a game gives to its shader's uniforms.
import { checkKeys, invalid } from '../../core/checks.ts'
import { Color, Transform2D, type Vector2Like } from '../../core/math/index.ts'
import type { TexturePage } from '../../resources/textures/texture-page.ts'
import { checkTexture, FRAME, type Texture } from '../../resources/textures/texture.ts'
import { columnsOf } from './offscreen.ts'

/**
 * A `float` takes a number, a `vec2` a vector, a `vec3` or `vec4` a `Color` (premultiplied, for a `vec4`), a `mat3` a
 * `Transform2D` and a `sampler2D` a `Texture`, whose whole image it reads. Any vector or matrix also takes an array.
 */
export type UniformValue = number | Vector2Like | Color | Transform2D | readonly number[] | Texture

const LENGTHS: Record<string, number | undefined> = { float: 1, vec2: 2, vec3: 3, vec4: 4, mat3: 9, sampler2D: 0 }

/** The type of each uniform that a shader declares, by name. */
export function declaredUniforms(shader: string): Map<string, string> {
  const code = shader.replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, ' ')
  const types = new Map<string, string>()
  for (const [declaration, type, names] of code.matchAll(/\buniform\s+(?:(?:low|medium|high)p\s+)?(\w+)([^;]*)/g)) {
    if (LENGTHS[type] === undefined || names.includes('[')) {
      throw invalid('A uniform', `one ${Object.keys(LENGTHS).join(', ')}`, declaration)
    }
    for (const name of names.split(',')) types.set(name.trim(), type)
  }
  return types
}

function numbersOf(value: UniformValue | undefined, length: number): unknown[] {
  if (Array.isArray(value)) return value
  if (value instanceof Transform2D) return columnsOf(value)
  if (value instanceof Color) {
    const { r, g, b, a } = value
    return length === 3 ? [r, g, b] : [r * a, g * a, b * a, a]
  }
  return value instanceof Object && 'x' in value ? [value.x, value.y] : [value]
}

/** Throws unless each declared uniform, and nothing else, has a value of its type. */
export function encodeUniforms(
  types: ReadonlyMap<string, string>,
  values: Record<string, UniformValue>,
): { uniforms: Record<string, number | number[]>; textures: Record<string, TexturePage> } {
  checkKeys('uniforms', values, [...types.keys()])
  const uniforms: Record<string, number | number[]> = {}
  const textures: Record<string, TexturePage> = {}
  for (const [name, type] of types) {
    const length = LENGTHS[type]!
    if (length === 0) {
      textures[name] = checkTexture(`uniforms.${name}`, values[name] as Texture)[FRAME]().page
      continue
    }
    const numbers = numbersOf(values[name], length) as number[]
    if (numbers.length !== length || !numbers.every(Number.isFinite)) {
      throw invalid(`uniforms.${name}`, `a ${type}`, values[name])
    }
    uniforms[name] = length === 1 ? numbers[0] : numbers
  }
  return { uniforms, textures }
}
