import { readFileSync } from 'node:fs'
import { arch, cpus, platform, totalmem } from 'node:os'
import type { Browser } from 'playwright-core'

const versionIn = (folder: string): string =>
  JSON.parse(readFileSync(new URL(`../../${folder}/package.json`, import.meta.url), 'utf8')).version

/** The versions and hardware that a set of figures belongs to. */
export async function describeEnvironment(browser?: Browser) {
  const session = await browser?.newBrowserCDPSession()
  const system = await session?.send('SystemInfo.getInfo')
  return {
    versions: {
      ironbark: versionIn('.'),
      pixi: versionIn('node_modules/pixi.js'),
      phaser: versionIn('node_modules/phaser'),
      chromium: browser?.version(),
      node: process.versions.node,
    },
    hardware: {
      system: `${platform()} ${arch()}`,
      cpu: cpus()[0]?.model,
      cores: cpus().length,
      memoryBytes: totalmem(),
      gpu: system?.gpu.auxAttributes?.glRenderer,
    },
  }
}
