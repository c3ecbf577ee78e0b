import { type ObjectData, SCHEMAS, type TileSetLink } from './schema.ts'
import type { TiledSource } from './source.ts'

/** An object in a file of its own, which others take their missing fields from. */
export interface Template {
  readonly source: TiledSource
  readonly object: ObjectData
  readonly tileset?: TileSetLink
}

/** The templates that some objects in a file name, by path, but for those in `known`. */
export async function readTemplates(
  from: TiledSource,
  objects: readonly ObjectData[],
  known?: ReadonlyMap<string, Template>,
): Promise<Map<string, Template>> {
  const paths = new Set(objects.flatMap(({ template }) => (template && !known?.has(template) ? template : [])))
  const reading = Array.from(paths, async (path) => {
    const source = from.at({}, `the template "${path}"`, () => from.follow(path))
    const file = await source.read('the template', SCHEMAS.template)
    if (file.object.template) {
      throw source.error(file.object, 'the template', 'It names a template itself, which is not allowed.')
    }
    return [path, { source, ...file }] as const
  })
  return new Map(await Promise.all(reading))
}

export function withTemplate(object: ObjectData, template: Template | undefined): ObjectData {
  if (!template) return object
  const overrides = Object.entries(object).filter(([, value]) => value !== undefined && value !== '')
  return { ...template.object, ...Object.fromEntries(overrides) }
}
