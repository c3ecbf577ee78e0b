import { statSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { type Browser, chromium } from 'playwright-core'

const EXECUTABLES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe']

/** Keeps Chromium from reaching for the network on its own. */
const OFFLINE_ARGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
]

export const CHROMIUM_MISSING =
  'Chromium was not found on PATH. Install it (on Debian: apt-get install chromium), ' +
  'or set CHROMIUM_PATH to a Chromium or Chrome executable.'

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false

/** The executable named by CHROMIUM_PATH, else the first Chromium or Chrome on PATH. */
export function findChromium(): string | undefined {
  const { CHROMIUM_PATH, PATH = '' } = process.env
  if (CHROMIUM_PATH) {
    if (!isFile(CHROMIUM_PATH)) throw new Error(`CHROMIUM_PATH is "${CHROMIUM_PATH}", which is not a file.`)
    return CHROMIUM_PATH
  }
  const folders = PATH.split(delimiter).filter(Boolean)
  return EXECUTABLES.flatMap((name) => folders.map((folder) => join(folder, name))).find(isFile)
}

/** Playwright's launch options for a headless, offline Chromium. Throws if there is none. */
export function chromiumOptions(extraArgs: string[] = []): { executablePath: string; args: string[] } {
  const executablePath = findChromium()
  if (!executablePath) throw new Error(CHROMIUM_MISSING)
  return { executablePath, args: [...OFFLINE_ARGS, ...extraArgs] }
}

/** Starts a headless Chromium, which the caller closes. */
export async function launchChromium(extraArgs?: string[]): Promise<Browser> {
  return chromium.launch(chromiumOptions(extraArgs))
}
