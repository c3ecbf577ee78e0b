import { checkFileSize } from '../../resources/assets/files.ts'

const STARTS_A_PAGE = /<(!doctype html|html|script)\b/i
/** The wait before each further try. */
const RETRY_DELAYS_MS = [250, 750, 2000]
/** A server's `Retry-After` is heeded up to this. */
const LONGEST_DELAY_MS = 10_000
/** The answers by which a server says that it is in trouble, and not that the request is wrong. */
const PASSING_STATUSES = /^(408|429|5\d\d)$/
/** A download has stalled once a whole such period passes in which nothing arrives. */
const STALL_MS = 15_000

/** Counts what arrives for any download, since one that the browser has queued behind the others has not stalled. */
let arrivals = 0

/** A failure that the next try may not meet. */
class PassingFailure extends Error {
  leastDelayMs = 0
}

/** Downloads a file. It tries again after a break, a stall or a server's error, but not for a missing file. */
export async function fetchFile(url: URL, signal: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
  for (const delay of url.protocol.startsWith('http') ? RETRY_DELAYS_MS : []) {
    try {
      return await download(url, signal)
    } catch (error) {
      if (!(error instanceof PassingFailure) || signal.aborted) throw error
      await sleep(Math.min(Math.max(delay, error.leastDelayMs), LONGEST_DELAY_MS), signal)
    }
  }
  return download(url, signal)
}

/** Ends early when the signal aborts. */
function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer)
      signal.removeEventListener('abort', wake)
      resolve()
    }
    const timer = setTimeout(wake, ms)
    signal.addEventListener('abort', wake)
  })
}

/** One try. Browsers would wait for ever on a connection that stays open and silent. */
async function download(url: URL, signal: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
  signal.throwIfAborted()
  const cancel = new AbortController()
  const abort = (): void => cancel.abort()
  signal.addEventListener('abort', abort)
  let seen = arrivals
  const watch = setInterval(() => (seen === arrivals ? abort() : (seen = arrivals)), STALL_MS)
  try {
    return await request(url, cancel.signal)
  } catch (cause) {
    if (signal.aborted || !cancel.signal.aborted) throw cause
    throw new PassingFailure(`Nothing came from ${url.origin} for ${STALL_MS / 1000} s.`, { cause })
  } finally {
    clearInterval(watch)
    signal.removeEventListener('abort', abort)
  }
}

async function request(url: URL, signal: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    const message = `There was no answer from ${url.origin}, or it does not allow this page to read it.`
    throw new PassingFailure(message, { cause })
  })
  arrivals++
  if (!response.ok) throw refusal(response, url)
  const bytes = await readBody(response)
  const mayBeFallback = response.headers.get('content-type')?.includes('text/html') && !/\.html?$/i.test(url.pathname)
  if (mayBeFallback && STARTS_A_PAGE.test(new TextDecoder().decode(bytes.subarray(0, 1024)))) {
    throw new Error(`The server sent a web page for ${url.href}, as dev servers do when a file is missing.`)
  }
  return bytes
}

function refusal({ status, headers }: Response, url: URL): Error {
  const message = `The server answered ${status} for ${url.href}.`
  if (!PASSING_STATUSES.test(`${status}`)) return new Error(message)
  return Object.assign(new PassingFailure(message), { leastDelayMs: Number(headers.get('retry-after')) * 1000 || 0 })
}

/** Stops as soon as the file is known to be too large. */
async function readBody({ headers, body }: Response): Promise<Uint8Array<ArrayBuffer>> {
  checkFileSize(Number(headers.get('content-length')))
  let size = 0
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      arrivals++
      size += chunk.length
      checkFileSize(size)
      controller.enqueue(chunk)
    },
  })
  const buffer = await new Response(body?.pipeThrough(limit)).arrayBuffer().catch((cause: unknown) => {
    // Browsers hide a stream's own error behind a general one.
    checkFileSize(size)
    throw new PassingFailure('The connection broke before all of it had arrived.', { cause })
  })
  return new Uint8Array(buffer)
}
