import * as v from 'valibot'
import { Asset } from '../../resources/assets/asset.ts'
import type { AssetFile, AssetFormat } from '../../resources/assets/format.ts'
import { parseAs } from '../../resources/assets/schema.ts'
import {
  type Atlas,
  type AtlasAnimation,
  AtlasAsset,
  type AtlasOptions,
  buildAtlas,
  checkAtlasOptions,
} from './atlas.ts'
import { besideFile, entriesOf, framesSchema, imageEntries, loadPack, type Pack } from './packed-frames.ts'

const WHAT = 'a TexturePacker JSON atlas'

interface AtlasFile {
  readonly packs: readonly Pack[]
  readonly animations: readonly [name: string, frames: string[]][]
  /** The other files of a multipack. */
  readonly related: readonly string[]
}

function parse(data: unknown): AtlasFile {
  if (typeof data === 'object' && data !== null && 'textures' in data) {
    const pack = v.object({ ...imageEntries(), frames: framesSchema() })
    return { packs: parseAs(WHAT, v.object({ textures: v.array(pack) }), data).textures, animations: [], related: [] }
  }
  const animation = v.tuple([v.string(), v.array(v.string())])
  const schema = v.object({
    frames: framesSchema(),
    animations: v.optional(v.pipe(v.unknown(), v.transform(entriesOf), v.array(animation)), {}),
    meta: v.object({ ...imageEntries(), related_multi_packs: v.optional(v.array(v.string()), []) }),
  })
  const { frames, animations, meta } = parseAs(WHAT, schema, data)
  return { packs: [{ ...meta, frames }], animations, related: meta.related_multi_packs }
}

/** Reads one file of an atlas, with its paths made absolute. */
const partFormat: AssetFormat<AtlasFile> = {
  async load(file) {
    const { packs, animations, related } = parse(await file.json())
    const locate = (path: string): string => file.resolve(besideFile(path))
    return {
      packs: packs.map((pack) => ({ ...pack, image: locate(pack.image) })),
      animations,
      related: related.map(locate),
    }
  },
}

async function readParts(file: AssetFile): Promise<AtlasFile[]> {
  const read = (url: string): Promise<AtlasFile> => file.load(new Asset(partFormat, url))
  const first = await read(file.url.href)
  const others = [...new Set(first.related)].filter((url) => url !== file.url.href)
  return [first, ...(await Promise.all(others.map(read)))]
}

const atlasFormat: AssetFormat<Atlas, AtlasOptions> = {
  async load(file, options) {
    const parts = await readParts(file)
    const pictures = await Promise.all(parts.flatMap(({ packs }) => packs).map((pack) => loadPack(file, pack, options)))
    return buildAtlas(pictures.flat(), mergeAnimations(parts), options)
  },
}

/** Each file of a multipack may list a whole animation, or only the frames that are on its own image. */
function mergeAnimations(parts: readonly AtlasFile[]): Map<string, AtlasAnimation> {
  const merged = new Map<string, { frames: string[] }>()
  const byNumber = new Intl.Collator('en', { numeric: true })
  for (const [name, frames] of parts.flatMap(({ animations }) => animations)) {
    const known = merged.get(name)?.frames ?? []
    const all = [...new Set([...known, ...frames])]
    if (known.length === 0) merged.set(name, { frames })
    else if (all.length > new Set(known).size) merged.set(name, { frames: all.sort(byNumber.compare) })
  }
  return merged
}

/** A TexturePacker JSON atlas, hash or array, with its images. For a multipack, name any one of its files. */
export function atlas(path: string | URL, options: AtlasOptions = {}): AtlasAsset {
  return new AtlasAsset(new Asset(atlasFormat, path, checkAtlasOptions('atlas', options)))
}
