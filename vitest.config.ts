import { defineConfig } from 'vitest/config'
import { sourceAliases } from './scripts/aliases.ts'

export default defineConfig({ resolve: { alias: sourceAliases } })
