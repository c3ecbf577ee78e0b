// Gives TMX, TSX and TX files the shape of their JSON twins, so that one schema reads both. Numbers stay text.
import { parseXml, XmlElement } from '@rgrove/parse-xml'
import { intervalAt } from '../../core/math/interval.ts'

type Fields = Record<string, unknown>

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
])

const elementsOf = (parent: XmlElement | undefined): XmlElement[] =>
  parent?.children.filter((node) => node instanceof XmlElement) ?? []
const all = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  elementsOf(parent).filter((element) => element.name === name)
const first = (parent: XmlElement, name: string): XmlElement | undefined => all(parent, name)[0]

function pointsOf(element: XmlElement | undefined): Fields[] | undefined {
  const pairs = element && (element.attributes.points ?? '').trim().split(/\s+/)
  return pairs?.map((pair) => pair.split(',')).map(([x, y]) => ({ x, y }))
}

function cellsOf(element: XmlElement, encoding: string | undefined): unknown {
  return encoding ? element.text : all(element, 'tile').map(({ attributes }) => Number(attributes.gid ?? 0))
}

class Converter {
  readonly #lineStarts = [0]

  constructor(text: string) {
    for (const { index, 0: ending } of text.matchAll(/\r\n?|\n/g)) this.#lineStarts.push(index + ending.length)
  }

  root(element: XmlElement): Fields {
    if (element.name === 'tileset') return { ...this.#tileSet(element), type: 'tileset' }
    const tilesets = all(element, 'tileset').map((tileSet) => this.#tileSet(tileSet))
    const object = first(element, 'object')
    const parts = {
      tilesets,
      layers: this.#layers(element),
      tileset: tilesets[0],
      object: object && this.#object(object),
    }
    return { ...this.#common(element), ...parts, type: element.name }
  }

  #lineOf({ start }: XmlElement): number {
    return intervalAt(this.#lineStarts.length, (line) => this.#lineStarts[line], start) + 1
  }

  #common(element: XmlElement): Fields {
    const image = first(element, 'image')?.attributes
    const picture = image && { image: image.source ?? null, transparentcolor: image.trans }
    return { ...element.attributes, ...picture, line: this.#lineOf(element), properties: this.#properties(element) }
  }

  #properties(holder: XmlElement): Fields[] {
    return all(first(holder, 'properties'), 'property').map((property) => this.#property(property))
  }

  #property(element: XmlElement): Fields {
    const { name, type, value = element.text } = element.attributes
    const line = this.#lineOf(element)
    if (type === 'class') return { name, type: 'members', value: this.#properties(element), line }
    return {
      name,
      type,
      line,
      value: type === 'list' ? all(element, 'item').map((item) => this.#property(item)) : value,
    }
  }

  #tileSet(element: XmlElement): Fields {
    const tiles = all(element, 'tile').map((tile) => {
      const group = first(tile, 'objectgroup')
      const animation = all(first(tile, 'animation'), 'frame').map(({ attributes }) => attributes)
      return { ...this.#common(tile), animation, objectgroup: group && this.#layer(group) }
    })
    const wangsets = all(first(element, 'wangsets'), 'wangset').map((set) => ({
      ...this.#common(set),
      colors: all(set, 'wangcolor').map(({ attributes }) => attributes),
      wangtiles: all(set, 'wangtile').map(({ attributes }) => ({
        ...attributes,
        wangid: attributes.wangid?.split(','),
      })),
    }))
    const [tileoffset, grid, transformations] = ['tileoffset', 'grid', 'transformations'].map(
      (name) => first(element, name)?.attributes,
    )
    return { ...this.#common(element), tiles, wangsets, tileoffset, grid, transformations }
  }

  #layers(parent: XmlElement): Fields[] {
    return elementsOf(parent).flatMap((element) => (LAYER_TYPES.has(element.name) ? [this.#layer(element)] : []))
  }

  #layer(element: XmlElement): Fields {
    const data = first(element, 'data')
    const { encoding, compression } = data?.attributes ?? {}
    const chunks = all(data, 'chunk').map((chunk) => ({ ...this.#common(chunk), data: cellsOf(chunk, encoding) }))
    return {
      ...this.#common(element),
      ...(chunks.length > 0 ? { chunks } : { data: data && cellsOf(data, encoding) }),
      type: LAYER_TYPES.get(element.name),
      encoding,
      compression,
      objects: all(element, 'object').map((object) => this.#object(object)),
      layers: this.#layers(element),
    }
  }

  #object(element: XmlElement): Fields {
    const text = first(element, 'text')
    const has = (name: string): true | undefined => first(element, name) && true
    return {
      ...this.#common(element),
      point: has('point'),
      ellipse: has('ellipse'),
      capsule: has('capsule'),
      polygon: pointsOf(first(element, 'polygon')),
      polyline: pointsOf(first(element, 'polyline')),
      text: text && { ...text.attributes, text: text.text },
    }
  }
}

/** Entities that a document declares are never expanded, and nothing that it links to is fetched. */
export function readXml(text: string): unknown {
  return new Converter(text).root(parseXml(text, { includeOffsets: true }).root!)
}
