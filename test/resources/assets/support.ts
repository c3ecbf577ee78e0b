import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { crc32, deflateSync } from 'node:zlib'
import { Asset, createGame, type GameOptions, type Scene } from 'ironbark'
import { onTestFinished } from 'vitest'

export type Paint = (x: number, y: number) => readonly number[]

/** An RGBA PNG file. */
export function png(width: number, height: number, paint: Paint = () => [255, 0, 0, 255]): Buffer {
  const word = (value: number) => Buffer.from([value >>> 24, value >>> 16, value >>> 8, value])
  const chunk = (type: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(type), data])
    return Buffer.concat([word(data.length), body, word(crc32(body))])
  }
  const rows = Array.from({ length: height }, (_, y) => [0, ...Array.from({ length: width }, (_, x) => paint(x, y))])
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', Buffer.concat([word(width), word(height), Buffer.from([8, 6, 0, 0, 0])])),
    chunk('IDAT', deflateSync(Buffer.from(rows.flat(2)))),
    chunk('IEND', Buffer.alloc(0)),
  ])
}

/** Contents by path. An object is written as JSON. */
export type Folder = Record<string, string | Buffer | object>

export const contentsOf = (file: Folder[string]) =>
  typeof file === 'string' || Buffer.isBuffer(file) ? file : JSON.stringify(file)

/** A folder that lasts as long as the test. */
export function folderWith(files: Folder): string {
  const folder = mkdtempSync(join(tmpdir(), 'ironbark assets #'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [path, file] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), contentsOf(file))
  }
  return folder
}

/** A game that lasts as long as the test, with these files as its assets. */
export async function gameWith<Main extends Scene>(files: Folder, options: GameOptions<Main> = {}) {
  const game = await createGame({ assetRoot: folderWith(files), ...options })
  onTestFinished(() => game.destroy())
  return game
}

/** The origin of a server that lasts as long as the test. */
export async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener)
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`
}

/** An asset whose load ends when the test says so. */
export function heldAsset(path: string) {
  let finish!: (value: string) => void
  let fail!: (error: Error) => void
  const download = new Promise<string>((...settle) => ([finish, fail] = settle))
  const unloaded: string[] = []
  const asset = new Asset<string>({ load: () => download, unload: (value) => void unloaded.push(value) }, path)
  return { asset, finish, fail, unloaded }
}

/** Makes assets of a format that reads no file, and logs each load and unload. */
export function loggedAssets() {
  const log: string[] = []
  const format = {
    load: ({ path }: { path: string }) => (log.push(`+${path}`), path),
    unload: (path: string) => void log.push(`-${path}`),
  }
  return { log, logged: (path: string) => new Asset<string>(format, path) }
}

/** Lets every promise that can settle do so. */
export const turn = () => new Promise((resolve) => setTimeout(resolve))
