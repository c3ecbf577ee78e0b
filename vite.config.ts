import { defineConfig } from 'vite'
import { sourceAliases } from './scripts/aliases.ts'

export default defineConfig({ resolve: { alias: sourceAliases } })
