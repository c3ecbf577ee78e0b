import type { GameStorage } from 'ironbark'

declare module 'ironbark' {
  interface StorageRegistry {
    best: number
    settings: { music: boolean }
  }
}

declare const storage: GameStorage

storage.get('best', 0) satisfies number
storage.get('settings')?.music satisfies boolean | undefined
storage.set('settings', { music: true })

// @ts-expect-error There may be nothing saved.
storage.get('best') satisfies number
// @ts-expect-error Not a key.
storage.get('bets')
// @ts-expect-error Not a key.
storage.remove('bets')
// @ts-expect-error The wrong type of value.
storage.set('best', '10')
// @ts-expect-error The wrong type of fallback.
storage.get('best', 'none')
