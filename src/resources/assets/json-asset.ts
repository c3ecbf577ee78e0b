import { Asset } from './asset.ts'
import type { AssetFormat } from './format.ts'

const jsonFormat: AssetFormat = { load: (file) => file.json() }

/** A JSON file, whose `value` is the parsed data. `T` is taken on trust. */
export function json<T = unknown>(path: string | URL): Asset<T> {
  return new Asset(jsonFormat as AssetFormat<T>, path)
}
