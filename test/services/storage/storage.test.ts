import fc from 'fast-check'
import { createGame, memoryStorage, v } from 'ironbark'
import { expect, onTestFinished, test, vi } from 'vitest'

async function open(storage = {}, id = 'game') {
  const game = await createGame({ id, storage })
  onTestFinished(() => game.destroy())
  const failures = []
  game.tree.storage.failed.connect((error, key) => failures.push(`${error.code} ${key}`))
  return { storage: game.tree.storage, failures }
}

test('keeps values in memory by default, and hands out copies', async () => {
  const { storage } = await open()
  const bag = { items: ['key'] }
  expect([storage.get('bag', 1), storage.set('bag', bag), storage.isDurable]).toEqual([1, true, false])
  bag.items.push('map')
  storage.get('bag').items.push('rope')
  expect(storage.get('bag')).toEqual({ items: ['key'] })
  expect((await open()).storage.has('bag')).toBe(false)
  storage.remove('bag')
  expect(storage.has('bag')).toBe(false)
})

test('any JSON value comes back under any key', async () => {
  const { storage } = await open()
  const property = fc.property(fc.string({ unit: 'binary' }), fc.json(), (key, text) => {
    storage.set(key, JSON.parse(text))
    expect(storage.get(key, 'fallback')).toEqual(JSON.parse(text))
  })
  fc.assert(property, { seed: 1 })
})

const cycle = []
cycle.push({ cycle })

test.each([
  ['NaN', { score: NaN }],
  ['infinity', [Infinity]],
  ['undefined', undefined],
  ['an undefined field', { name: undefined }],
  ['a hole', Object.assign([], { 1: 1, name: 2 })],
  ['a named field in an array', Object.assign([], { name: 2 })],
  ['a symbol key', { [Symbol('key')]: 1 }],
  ['a Map', new Map()],
  ['a Date', new Date(0)],
  ['a class instance', v(1, 2)],
  ['a function', { toJSON: () => 1 }],
  ['a bigint', 1n],
  ['a cycle', cycle],
])('refuses %s', async (_, value) => {
  const { storage } = await open()
  storage.set('slot', 1)
  expect(() => storage.set('slot', value)).toThrow(/the save "slot" must be/)
  expect(storage.get('slot')).toBe(1)
})

test.each([':', '/', '","'])('ids and keys that hold %s never meet', async (separator) => {
  const backend = memoryStorage()
  ;(await open({ backend }, `a${separator}b`)).storage.set('c', 1)
  expect((await open({ backend }, 'a')).storage.has(`b${separator}c`)).toBe(false)
  expect((await open({ backend }, `a${separator}b`)).storage.get('c')).toBe(1)
})

test('a failed write is reported, and keeps the old value', async () => {
  const backend = memoryStorage()
  const { storage, failures } = await open({ backend })
  storage.set('best', 1)
  backend.setItem = () => {
    throw new Error('full')
  }
  expect([storage.set('best', 2), storage.get('best'), failures]).toEqual([false, 1, ['STORAGE_WRITE_FAILED best']])

  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  const unwatched = await createGame({ storage: { backend } })
  unwatched.tree.storage.set('best', 2)
  unwatched.destroy()
  expect(logged.mock.calls[0][0].message).toMatch(/"best".*full/)
  logged.mockRestore()
})

test.each([
  '',
  '{"format":1,"ver',
  'null',
  '{"format":2,"version":1,"value":1}',
  '{"format":1,"version":2,"value":1}',
  '{"format":1,"version":1}',
])('the unreadable value %j stays until it is removed', async (text) => {
  const [backend, name] = [memoryStorage(), 'ironbark:["game","best"]']
  backend.setItem(name, text)
  const { storage, failures } = await open({ backend })
  expect([storage.get('best', 0), storage.isUnreadable('best'), storage.set('best', 5)]).toEqual([0, true, false])
  expect([backend.getItem(name), failures]).toEqual([text, ['STORAGE_UNREADABLE best', 'STORAGE_UNREADABLE best']])
  expect(storage.isDamaged('best')).toBe(!text.includes(':2'))
  storage.remove('best')
  storage.set('best', 5)
  expect(backend.getItem(name)).toBe('{"format":1,"version":1,"value":5}')
})

test('an older value is migrated, and a migration that fails loses nothing', async () => {
  const backend = memoryStorage()
  ;(await open({ backend })).storage.set('best', 7)
  const broken = await open({ backend, version: 2, migrate: () => undefined })
  expect(broken.storage.set('best', 0)).toBe(false)
  const { storage } = await open({ backend, version: 3, migrate: (key, value, from) => ({ [key]: value, from }) })
  storage.set('best', storage.get('best'))
  expect(storage.get('best')).toEqual({ best: 7, from: 1 })
})
