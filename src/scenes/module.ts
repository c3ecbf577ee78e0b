import type { Module } from '../modules/module.ts'

export function scenesModule(): Module {
  return { name: 'scenes' }
}
