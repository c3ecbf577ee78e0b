import type { Module } from '../../modules/module.ts'
import { TEXT_BACKEND } from '../../text/backend.ts'

export function browserText(): Module {
  return {
    name: 'text',
    start: {
      core(context) {
        const { fonts } = document
        let revision = 0
        let knownSize = fonts.size
        const revise = (): number => ++revision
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
          fontsRevision() {
            // No event tells of a font that had loaded before it was added.
            if (knownSize !== fonts.size) revise()
            knownSize = fonts.size
            return revision
          },
        })
      },
    },
  }
}
