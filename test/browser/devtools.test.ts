import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { servedUrl, test as base } from '../support/browser.ts'

declare const core, startGame, attachDevtools, game, recorder, tools, colorAt

const test = base.extend<{ page: Page }>({
  page: async ({ newPage }, use) => {
    const page = await newPage({ viewport: { width: 640, height: 640 } })
    await page.goto(servedUrl('/test/browser/devtools-page.html'))
    await page.waitForFunction(() => 'tools' in globalThis)
    await use(page)
  },
})

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click()
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true })
const rows = (page: Page) => page.locator('.line .name').allTextContents()

async function type(page: Page, name: string, text: string) {
  await field(page, name).fill(text)
  await page.keyboard.press('Enter')
}

test('nodes are picked, outlined, browsed and edited, and the game hears none of it', async ({ page }) => {
  const selected = () => page.evaluate(() => tools.selected?.name)
  await press(page, 'Pick')
  await page.mouse.click(130, 110)
  expect(await selected()).toBe('Hero')
  const outline = await page.locator('path.selected').evaluate((path) => path.getBoundingClientRect().toJSON())
  expect(outline).toMatchObject({ right: 160, bottom: 125 })
  await page.mouse.click(130, 110)
  expect(await selected()).toBe('Floor')
  await page.getByRole('treeitem', { name: 'Hero' }).click()

  await page.evaluate(() => (game.scene.hero.y = 80.123456))
  await type(page, 'position.x', '90.5')
  await type(page, 'speed', '2')
  await type(page, 'zIndex', '1.5')
  expect(await page.getByRole('alert').textContent()).toMatch('zIndex must be a whole number')
  await type(page, 'alpha', '')
  await field(page, 'visible').click()
  const read = () => ['x', 'y', 'speed', 'zIndex', 'alpha', 'visible'].map((key) => game.scene.hero[key])
  expect(await page.evaluate(read)).toEqual([90.5, 80.123456, 2, 0, 1, false])

  await page.getByRole('treeitem', { name: 'Hud' }).click()
  await page.keyboard.press('ArrowRight')
  await page.keyboard.press('ArrowDown')
  expect(await rows(page)).toContain(await selected())
  expect(await selected()).toMatch(/^<img/)
  expect(await page.locator('img').count()).toBe(0)
  await type(page, 'text', 'one\ntwo')
  expect(await page.evaluate(() => game.scene.caption.text)).toBe('one\ntwo')

  await press(page, 'Pick')
  await page.keyboard.press('KeyA')
  const heard = () => page.evaluate(() => (game.step(), game.scene.heard))
  expect(await heard()).toEqual([])
  await page.mouse.click(130, 110)
  await page.keyboard.press('KeyA')
  expect(await heard()).toEqual(['pointerDown', 'keyDown'])

  await page.evaluate(() => game.scene.caption.free())
  await expect.poll(() => page.locator('.path').textContent()).toMatch('Select a node')
})

test('a paused game shows edits and steps singly, and destroying leaves nothing behind', async ({ page }) => {
  const frame = () => page.evaluate(() => (game.advance(1 / 60), [game.tree.frameCount, colorAt(110, 90)]))
  expect(await frame()).toEqual([1, [255, 0, 0]])
  await press(page, 'Pause')
  await page.evaluate(() => void (game.scene.hero.x = 0))
  expect(await frame()).toEqual([1, [0, 0, 255]])
  await page.evaluate(() => void (game.scene.hero.x = 100))
  expect(await frame()).toEqual([1, [255, 0, 0]])
  await field(page, 'actors').click()
  expect(await frame()).toEqual([1, [0, 0, 255]])
  await field(page, 'Hud').click()
  await press(page, 'Step')
  expect(await frame()).toEqual([2, [0, 0, 255]])
  const state = () => [game.tree.paused, game.scene.caption.parent.visible, recorder.save().frames.length]
  expect(await page.evaluate(state)).toEqual([false, false, 2])
  await page.keyboard.press('F2')
  expect(await page.locator('.panel').isVisible()).toBe(false)
  expect((await frame())[0]).toBe(3)

  await page.evaluate(() => tools.destroy())
  const client = await page.context().newCDPSession(page)
  const listeners = async () => {
    const { result } = await client.send('Runtime.evaluate', { expression: 'window' })
    return (await client.send('DOMDebugger.getEventListeners', { objectId: result.objectId! })).listeners.length
  }
  const before = await listeners()
  await page.evaluate(() => {
    const again = attachDevtools(game, { open: true })
    again.paused = true
    again.destroy()
  })
  expect(await listeners()).toBe(before)
  expect(await page.evaluate(() => [Object.hasOwn(game, 'advance'), game.tree.sceneChanged.connectionCount])).toEqual([
    false,
    0,
  ])

  const leftovers = await page.evaluate(async () => {
    attachDevtools(game, { open: true }).paused = true
    game.destroy()
    let requests = 0
    const nextFrame = requestAnimationFrame.bind(window)
    window.requestAnimationFrame = () => ++requests
    await new Promise((resolve) => nextFrame(resolve))
    return [requests, document.querySelector('ironbark-devtools')]
  })
  expect(leftovers).toEqual([0, null])
})

test('among 100,000 nodes it keeps a screenful of rows, and reaches every node', async ({ page }) => {
  await page.evaluate(() => {
    const crowd = game.scene.add(new core.Node({ name: 'Crowd' }))
    for (let i = 0; i < 100_000; i++) crowd.add(new core.Node({ name: `n${i}` }))
    tools.selected = crowd.getChild(54_321)
  })
  expect((await rows(page)).at(-1)).toBe('n54321')
  expect((await rows(page)).length).toBeLessThan(20)
  await page.getByRole('tree').evaluate((list) => (list.scrollTop = list.scrollHeight))
  await expect.poll(async () => (await rows(page)).slice(-2)).toEqual(['n99999', 'Layers'])
  await page.getByRole('searchbox').fill('N7777')
  expect(await page.getByText('11 found').count()).toBe(1)
  await page.getByRole('searchbox').fill('')
  await page.evaluate(() => game.scene.getNode('Crowd').free())
  await expect.poll(async () => (await rows(page))[0]).toBe('root')

  await page.evaluate(() => game.step())
  await expect.poll(() => page.locator('.caption').textContent()).toMatch(/^(?!0\.00)[\d.]+ ms a frame/)
})

test('a search finds unread names and base classes, and Escape takes back a refused value', async ({ page }) => {
  await page.evaluate(() => {
    class Soldier extends core.Node2D {}
    class Fighter extends Soldier {}
    const crowd = game.scene.add(new core.Node({ name: 'Crowd' }))
    for (let i = 0; i < 1000; i++) crowd.add(new Fighter())
    crowd.add(new Soldier({ name: 'Extra' }))
  })
  const found = async (text: string) => {
    await page.getByRole('searchbox').fill(text)
    return page.getByText(/ found$/).textContent()
  }
  expect(await found('@Fighter@')).toBe('1,000 found')
  expect(await found('soldier')).toBe('1,001 found')
  expect(await found('ColorRect')).toBe('2 found')
  expect(await found('Object')).toBe('0 found')

  await page.evaluate(() => void (tools.selected = game.scene.hero))
  await type(page, 'zIndex', '1.5')
  await page.keyboard.press('Escape')
  expect([await field(page, 'zIndex').inputValue(), await page.locator('.error').textContent()]).toEqual(['0', ''])
})

test("among several games the tools cover their own game's canvas", async ({ page }) => {
  await page.evaluate(async () => {
    const canvas = document.body.appendChild(document.createElement('canvas'))
    await startGame({ canvas, autoRun: false, viewport: { width: 32, height: 32 } })
    attachDevtools(game, { open: true })
  })
  expect(await page.locator('.stage').boundingBox()).toEqual({ x: 20, y: 20, width: 200, height: 150 })
})
