import { ironbark } from 'ironbark/vite'
import { defineConfig } from 'vite'

export default defineConfig({ plugins: [ironbark()] })
