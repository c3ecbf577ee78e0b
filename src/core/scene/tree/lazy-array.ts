/** Node's `console.log` looks through a proxy at its target, and asks that how to print it. */
const PRINT = /* @__PURE__ */ Symbol.for('nodejs.util.inspect.custom')

/** A frozen array that is listed only once something other than its length or one of its items is read. */
export function lazyArray<T>(length: number, itemAt: (index: number) => T, list: () => T[]): readonly T[] {
  const array: T[] = Object.assign([], { [PRINT]: filled })
  function filled(): readonly T[] {
    if (!Object.isExtensible(array)) return array
    Reflect.deleteProperty(array, PRINT)
    for (const item of list()) array.push(item)
    return Object.freeze(array)
  }
  return new Proxy(array, {
    get(_, key): unknown {
      if (key === 'length') return length
      // A loop then goes over the array itself, and not through these traps.
      if (key === Symbol.iterator) return () => filled().values()
      if (!Object.isExtensible(array)) return Reflect.get(array, key)
      const index = Number(String(key)) >>> 0
      if (key === String(index)) return index < length ? itemAt(index) : undefined
      // A method such as `at` then reads through these traps.
      return Reflect.get(Array.prototype, key)
    },
    has: (_, key) => key in filled(),
    ownKeys: () => Reflect.ownKeys(filled()),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(filled(), key),
    isExtensible: () => Object.isExtensible(filled()),
    preventExtensions: () => Reflect.preventExtensions(filled()),
    defineProperty: (_, key, descriptor) => Reflect.defineProperty(filled(), key, descriptor),
    deleteProperty: (_, key) => Reflect.deleteProperty(filled(), key),
    setPrototypeOf: (_, prototype) => Reflect.setPrototypeOf(filled(), prototype),
  })
}
