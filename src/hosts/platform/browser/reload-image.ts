import type { SceneTree } from '../../../core/scene/tree/scene-tree.ts'
import { Asset, shelves } from '../../../resources/assets/asset.ts'
import type { AssetFormat } from '../../../resources/assets/format.ts'
import { LOADER } from '../../../resources/assets/loader.ts'
import { loadPage, PAGE_KINDS } from '../../../resources/assets/texture-asset.ts'

const swapFormat: AssetFormat<boolean> = {
  async load(file) {
    const pages = await Promise.all(PAGE_KINDS.map((kind) => loadPage(file, file.url.href, kind)))
    const [colors, data] = await Promise.all([file.image(), file.image(undefined, { isData: true })])
    return pages.every((page) => page.replaceImage(page.isData ? data : colors))
  },
}

async function swapIn(tree: SceneTree, path: string | URL): Promise<boolean> {
  // Straight to the cache, since a recording would note a request. A format of its own keeps each swap apart.
  const { cache } = tree.get(LOADER)
  const entry = cache.acquire(new Asset({ ...swapFormat }, path))
  try {
    return (await entry.done) as boolean
  } finally {
    cache.release(entry)
  }
}

/**
 * Fetches an image file again, and shows the new picture wherever a running game uses it. Resolves to false, and
 * keeps the old picture, if its size has changed. The Vite plugin calls this when you save an image.
 */
export async function reloadImage(path: string | URL): Promise<boolean> {
  return (await Promise.all(shelves.map(({ core }) => swapIn(core.tree, path)))).every(Boolean)
}
