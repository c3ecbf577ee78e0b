import { Curve, Curve2D, Gradient } from '../../../core/curves/index.ts'
import { Color } from '../../../core/math/index.ts'
import { choice, colors, list, number, numbers, raw, record, rows, vector, vectors } from '../text/kinds.ts'
import type { Reader } from '../text/reader.ts'
import { malformed } from '../text/source.ts'
import { type ResourceKind, resourceKind } from './resource.ts'

const curvePoints = rows(list(raw), 5, ([position, left, right], site) => {
  const { x, y } = vector(position, site)
  return { x, y, leftTangent: number(left, site), rightTangent: number(right, site) }
})

export const curve: ResourceKind<Curve> = resourceKind('a curve', {
  Curve(reader) {
    reader.ignore(/^(point_count|bake_resolution|_limits|(min|max)_(value|domain))$/)
    const points = reader.get('_data', curvePoints) ?? []
    return new Curve(points.length > 0 ? points : [0])
  },
  CurveTexture(reader) {
    reader.ignore(/^(width|texture_mode)$/)
    return reader.get('curve', curve) ?? null
  },
})

const knots = rows(vectors, 3, ([before, after, position]) => ({ position, in: before, out: after }))

export const curve2d: ResourceKind<Curve2D> = resourceKind('a path', {
  Curve2D(reader) {
    reader.ignore(/^(point_count|bake_interval)$/)
    const points = reader.get('_data', record)?.get('points', knots) ?? []
    return points.length > 0 ? new Curve2D(points) : null
  },
})

function gradientOfTexture(reader: Reader): Gradient | null {
  reader.ignore(/^(width|height|use_hdr)$/)
  return reader.get('gradient', gradient) ?? null
}

export const gradient: ResourceKind<Gradient> = resourceKind('a gradient', {
  Gradient(reader) {
    const offsets = reader.get('offsets', numbers) ?? [0, 1]
    const stops = reader.get('colors', colors) ?? [Color.BLACK, Color.WHITE]
    if (offsets.length !== stops.length) throw malformed(reader.place, 'A gradient needs a colour for each offset.')
    return new Gradient(
      stops.map((color, i) => ({ offset: offsets[i], color })),
      reader.get('interpolation_mode', choice('linear', 'constant')),
    )
  },
  GradientTexture1D: gradientOfTexture,
  GradientTexture2D: gradientOfTexture,
})
