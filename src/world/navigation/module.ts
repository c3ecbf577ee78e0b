import type { Module } from '../../core/modules/module.ts'

/** The module that navigation needs. */
export function navigation(): Module {
  return { name: 'navigation', start: {} }
}
