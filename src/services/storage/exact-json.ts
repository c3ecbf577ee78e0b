import { invalid } from '../../core/checks.ts'

function survivesJson(value: unknown): boolean {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return true
  if (typeof value !== 'object') return Number.isFinite(value)
  const keyCount = Reflect.ownKeys(value).length
  if (Array.isArray(value)) return keyCount === value.length + 1
  return (
    [Object.prototype, null].includes(Object.getPrototypeOf(value) as never) && keyCount === Object.keys(value).length
  )
}

/** `JSON.stringify`, refusing whatever would not come back the same. */
export function exactJson(what: string, data: unknown): string {
  try {
    return JSON.stringify(data, function (this: Record<string, unknown>, field, converted: unknown) {
      const value = this[field]
      if (value === converted && survivesJson(value)) return value
      throw invalid(`"${field}" in ${what}`, 'plain JSON data', value)
    })
  } catch (error) {
    throw error instanceof TypeError ? invalid(what, 'free of cycles', data) : error
  }
}
