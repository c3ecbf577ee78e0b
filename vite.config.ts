// Serves the gallery of examples. Given one example's folder as the root, it serves or builds that alone.
import { defineConfig } from 'vite'
import { sourceAliases } from './scripts/aliases.ts'
import { EXAMPLES, gallery } from './scripts/gallery.ts'

export default defineConfig({
  root: EXAMPLES,
  // A missing file is then a 404, not the gallery's page.
  appType: 'mpa',
  resolve: { alias: sourceAliases },
  plugins: [gallery()],
})
