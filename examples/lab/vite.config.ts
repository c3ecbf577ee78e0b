import { defineConfig } from 'vite'
import { ISOLATION } from '../../bench/runner/site.ts'
import { sourceAliases } from '../../scripts/aliases.ts'

export default defineConfig({
  base: './',
  resolve: { alias: sourceAliases },
  server: { headers: ISOLATION },
  preview: { headers: ISOLATION },
})
