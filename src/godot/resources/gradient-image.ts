import { Vector2 } from '../../math/index.ts'
import { bool, choice, number, vector } from '../text/kinds.ts'
import { Reader } from '../text/reader.ts'
import type { Section } from '../text/values.ts'
import { gradient } from './curves.ts'

/** The URL of an SVG image that shows a `GradientTexture1D` or `GradientTexture2D`, or null if it has no gradient. */
export function gradientImage(section: Section): string | null {
  const reader = new Reader(section, section.properties)
  const isStrip = section.type === 'GradientTexture1D'
  const width = reader.get('width', number) ?? (isStrip ? 256 : 64)
  const height = reader.get('height', number) ?? (isStrip ? 1 : 64)
  const from = reader.get('fill_from', vector) ?? Vector2.ZERO
  const to = reader.get('fill_to', vector) ?? new Vector2(1, 0)
  const fill = reader.get('fill', choice('linear', 'radial')) ?? 'linear'
  const spread = reader.get('repeat', choice('pad', 'repeat', 'reflect')) ?? 'pad'
  const ramp = reader.get('gradient', gradient)
  reader.get('use_hdr', bool)
  reader.omitUnread(section.type)
  if (!ramp) return null

  const stops = ramp.stops.flatMap(({ offset, color }, i) => {
    const shades = ramp.interpolation === 'constant' && i > 0 ? [ramp.stops[i - 1].color, color] : [color]
    return shades.map(
      (shade) => `<stop offset="${offset}" stop-color="${shade.withAlpha(1).toCss()}" stop-opacity="${shade.a}"/>`,
    )
  })
  const span =
    fill === 'radial'
      ? `cx="${from.x}" cy="${from.y}" r="${from.distanceTo(to)}"`
      : `x1="${from.x}" y1="${from.y}" x2="${to.x}" y2="${to.y}"`
  const paint = `<${fill}Gradient id="g" ${span} spreadMethod="${spread}">${stops.join('')}</${fill}Gradient>`
  const size = `width="${width}" height="${height}"`
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${paint}<rect ${size} fill="url(#g)"/></svg>`
  return `data:image/svg+xml,${encodeURIComponent(svg)}`
}
