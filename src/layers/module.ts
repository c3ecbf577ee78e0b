import type { Module } from '../modules/module.ts'
import type { LayerTable } from './index.ts'

export function layersModule(_table?: LayerTable): Module {
  return { name: 'layers' }
}
