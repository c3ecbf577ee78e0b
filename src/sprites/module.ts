import type { Module } from '../modules/module.ts'

export function spritesModule(): Module {
  return { name: 'sprites' }
}
