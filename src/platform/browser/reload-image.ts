import { Asset, shelves } from '../../assets/asset.ts'
import type { AssetFormat } from '../../assets/format.ts'
import { LOADER } from '../../assets/loader.ts'
import { loadPage } from '../../assets/texture-asset.ts'
import type { SceneTree } from '../../scene/scene-tree.ts'

/** A game keeps a page of an image for each filter that it is used with. */
const FILTERS = [undefined, 'linear', 'nearest'] as const

const swapFormat: AssetFormat<boolean> = {
  async load(file) {
    const pages = await Promise.all(FILTERS.map((filter) => loadPage(file, file.url.href, filter)))
    const image = await file.image()
    return pages.every((page) => page.replaceImage(image))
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
