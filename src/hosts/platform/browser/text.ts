import type { Module } from '../../../core/modules/module.ts'
import { TEXT_BACKEND } from '../../../graphics/text/backend.ts'
import { fontsRevision, noteFontChange } from './page-fonts.ts'

export function browserText(): Module {
  return {
    name: 'text',
    start: {
      core(context) {
        const { fonts } = document
        const revise = (): void => noteFontChange()
        fonts.addEventListener('loadingdone', revise)
        context.onStop(() => fonts.removeEventListener('loadingdone', revise))
        context.provide(TEXT_BACKEND, {
          // A canvas that is marked for reading stays in main memory, and so outlives a loss of the GPU.
          createSurface: (width, height) =>
            Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', {
              willReadFrequently: true,
            })!,
          async addFont(family, bytes) {
            const face = await new FontFace(family, bytes).load()
            fonts.add(face)
            return () => void fonts.delete(face)
          },
          fontsRevision,
        })
      },
    },
  }
}
