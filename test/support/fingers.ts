import type { Page } from 'playwright-core'
import type { Fingers } from './test-browser.ts'
import { DrivenPage } from './webdriver/page.ts'

/** The fingers on a page that was opened with `hasTouch`. Playwright itself can only tap. */
export async function fingersOn(page: Page): Promise<Fingers> {
  if (page instanceof DrivenPage) return page.fingers
  const session = await page.context().newCDPSession(page)
  const held = new Map<number, { id: number; x: number; y: number }>()
  return {
    async down(id, point) {
      held.set(id, { id, ...point })
      await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [...held.values()] })
    },
    async up(id) {
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [held.get(id)!] })
      held.delete(id)
    },
  }
}
