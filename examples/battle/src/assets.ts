import { sheet, tex } from 'ironbark'

/** What every map uses. A `resolution` above 1 keeps a picture sharp when the camera zooms in. */
export const art = {
  figures: sheet('art/figures.svg', { columns: 5, rows: 1, resolution: 3 }),
  shadow: tex('art/shadow.svg', { resolution: 2 }),
  rune: tex('art/rune.svg', { resolution: 2 }),
  burst: tex('art/burst.svg', { resolution: 2 }),
}
