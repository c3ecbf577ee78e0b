import type { Module } from '../../../core/modules/module.ts'
import { TEXT_BACKEND } from '../../../graphics/text/backend.ts'

export function headlessText(): Module {
  return { name: 'text', start: { core: (context) => void context.provide(TEXT_BACKEND, null) } }
}
