import type { Module } from '../modules/module.ts'

export function hitboxesModule(): Module {
  return { name: 'hitboxes' }
}
