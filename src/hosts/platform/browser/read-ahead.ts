import type { Module } from '../../../core/modules/module.ts'
import { collectAssets } from '../../../resources/assets/collect.ts'
import { type FileBackEnd, MOST_READS_AT_ONCE } from '../../../resources/assets/files.ts'
import { resolvePath } from '../../../resources/assets/paths.ts'
import { fetchFile } from '../fetch-file.ts'

/** The files that an asset is sure to read whole, as music is not. */
const READ_WHOLE = /\.(png|jpe?g|webp|avif|gif|svg|json)$/i

/**
 * Has the first scene's files on their way while the renderer starts, which is before their formats may run. Returns
 * the module that asks for them, and the function that reads any file.
 */
export function readAhead(root: URL, firstAssets: object): [Module, FileBackEnd['read']] {
  const early = new Map<string, ReturnType<typeof fetchFile>>()
  const module: Module = {
    // It starts before 'render', by its name.
    name: 'readAhead',
    start: {
      servers(context) {
        const cancel = new AbortController()
        context.onStop(() => cancel.abort())
        for (const { path } of collectAssets(firstAssets).slice(0, MOST_READS_AT_ONCE)) {
          const url = resolvePath(path, root)
          if (!READ_WHOLE.test(url.pathname) || early.has(url.href)) continue
          const bytes = fetchFile(url, cancel.signal)
          // The asset that reads it reports a failure.
          bytes.catch(() => {})
          early.set(url.href, bytes)
        }
      },
    },
  }
  const read: FileBackEnd['read'] = (url, signal) => {
    const bytes = early.get(url.href)
    early.delete(url.href)
    return bytes ?? fetchFile(url, signal)
  }
  return [module, read]
}
