import type { Plugin } from 'vite'

/** The dev server's message that the image at an asset path has changed. */
export const IMAGE_CHANGED = 'ironbark:image-changed'

const CLIENT_URL = '/@ironbark/hot-textures'
const CLIENT = `
import { reloadImage } from 'ironbark/browser'

import.meta.hot.on('${IMAGE_CHANGED}', async (path) => {
  try {
    if (!(await reloadImage(path))) location.reload()
  } catch (error) {
    // The file may be half written, or one that the game does not use.
    console.debug(error)
  }
})
`

/** Adds the script to a dev page that swaps changed images into its running games. */
export function hotTexturesPlugin(): Plugin {
  const id = new RegExp(`^${CLIENT_URL}$`)
  return {
    name: 'ironbark:hot-textures',
    apply: 'serve',
    resolveId: { filter: { id }, handler: () => CLIENT_URL },
    load: { filter: { id }, handler: () => CLIENT },
    transformIndexHtml: {
      order: 'pre',
      handler: () => [{ tag: 'script', attrs: { type: 'module', src: CLIENT_URL } }],
    },
  }
}
