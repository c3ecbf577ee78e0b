import { inject } from 'vitest'

/** The URL of a file in the checkout, on the dev server of the browser projects. */
export const servedUrl = (path: string): string => new URL(path, inject('devServerUrl')).href
