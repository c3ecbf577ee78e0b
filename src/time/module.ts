import type { Module } from '../modules/module.ts'

export function timeModule(): Module {
  return { name: 'time' }
}
