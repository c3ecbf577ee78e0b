import { checkFileSize } from '../assets/files.ts'

const STARTS_A_PAGE = /<(!doctype html|html|script)\b/i

/** Downloads a file, and stops as soon as it is known to be too large. */
export async function fetchFile(url: URL, signal: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    throw new Error(`There was no answer from ${url.origin}, or it does not allow this page to read it.`, { cause })
  })
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${url.href}.`)
  checkFileSize(Number(response.headers.get('content-length')))
  let size = 0
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length
      checkFileSize(size)
      controller.enqueue(chunk)
    },
  })
  const body = await new Response(response.body?.pipeThrough(limit)).arrayBuffer().catch((error: unknown) => {
    // Browsers hide a stream's own error behind a general one.
    checkFileSize(size)
    throw error
  })
  const bytes = new Uint8Array(body)
  const mayBeFallback = response.headers.get('content-type')?.includes('text/html') && !/\.html?$/i.test(url.pathname)
  if (mayBeFallback && STARTS_A_PAGE.test(new TextDecoder().decode(bytes.subarray(0, 1024)))) {
    throw new Error(`The server sent a web page for ${url.href}, as dev servers do when a file is missing.`)
  }
  return bytes
}
