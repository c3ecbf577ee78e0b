const IS_URL = /^([a-z][a-z\d+.-]+:\/\/|data:|blob:|\/)/i

export function isUrl(path: string): boolean {
  return IS_URL.test(path)
}

/** A path is spelled as on disk, so its `#`, `?` and `%` belong to the name. A URL is taken as it is. */
export function resolvePath(path: string, base: URL): URL {
  return new URL(isUrl(path) ? path : path.split(/[/\\]/).map(encodeURIComponent).join('/'), base)
}

export function asFolder(url: URL): URL {
  const folder = new URL(url)
  if (!folder.pathname.endsWith('/')) folder.pathname += '/'
  return folder
}

/** A file's name for messages. */
export function displayPath({ href }: URL, root: URL): string {
  const folder = new URL('.', root).href
  const path = href.startsWith(folder) ? href.slice(folder.length) : href
  try {
    return decodeURIComponent(path).slice(0, 200)
  } catch {
    return path.slice(0, 200)
  }
}
