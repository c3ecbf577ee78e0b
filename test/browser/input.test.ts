import type { Game, InputEvent } from 'ironbark'
import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { BLANK_PAGE, browserName, servedUrl, test } from '../support/browser.ts'
import { fingersOn } from '../support/fingers.ts'

declare const rig: { game: Game; canvas: HTMLCanvasElement; log: string[]; events: InputEvent[]; prevented: string[] }

/** A 640 x 360 game shown at 320 x 180, with its content box at (50, 30) of the page. */
async function start(page: Page, { listeners = true } = {}) {
  await page.evaluate(async (listeners) => {
    const canvas = document.body.appendChild(document.createElement('canvas'))
    canvas.style.cssText = 'position:absolute;left:40px;top:20px;width:320px;height:180px;border:4px solid;padding:6px'
    const actions = { right: ['KeyD', 'PadLeftStickRight'], jump: ['Space', 'PadA'], zoom: ['WheelUp'] } as const
    const viewport = { width: 640, height: 360 }
    const game = await engine.startGame({ canvas, autoRun: false, viewport, input: { actions } })
    const [log, events, prevented] = [[], [], []]
    Object.assign(globalThis, { rig: { game, canvas, log, events, prevented } })
    const { tree, scene } = game
    tree.get(engine.INPUT_PIPELINE).tap = (live) => (events.push(...live), live)
    tree.processFrame.connect(() => {
      for (const action in actions) {
        if (tree.input.isActionJustPressed(action)) log.push(`+${action}`)
        if (tree.input.isActionJustReleased(action)) log.push(`-${action}`)
      }
    })
    for (const type of ['keydown', 'wheel', 'contextmenu']) {
      addEventListener(type, (event) => event.defaultPrevented && prevented.push((event as KeyboardEvent).code ?? type))
    }
    if (listeners) {
      const target = scene.add(new engine.Node2D({ x: 300, y: 40, hitArea: engine.rect(0, 0, 40, 40) }))
      target.clicked.connect(() => log.push('click'))
      scene.add(new engine.TouchStick({ x: 100, y: 240, actions: [null, 'right'] }))
      scene.add(new engine.TouchButton({ x: 540, y: 240, action: 'jump' }))
    }
    game.step()
  }, listeners)
  return () => page.evaluate(() => (rig.game.step(), rig.log.splice(0)))
}

const onPage = (x: number, y: number) => ({ x: 50 + x / 2, y: 30 + y / 2 })

/** WebKitGTK's driver has no Meta key, and releases the wrong button when two are down. */
const chordTest = test.skipIf(browserName === 'webkit')

chordTest(
  'a key whose release is lost to Meta or to blur is released once, and can be pressed afresh',
  async ({ page }) => {
    const frame = await start(page)
    const blur = () => page.evaluate(() => dispatchEvent(new Event('blur')))
    for (const loseRelease of [() => page.keyboard.press('Meta'), blur]) {
      await page.keyboard.down('d')
      expect(await frame()).toEqual(['+right'])
      await loseRelease()
      expect(await frame()).toEqual(['-right'])
      expect(await frame()).toEqual([])
    }
    await page.keyboard.down('d')
    expect(await frame()).toEqual(['+right'])
  },
)

chordTest('a modifier that is held through a press of Meta stays down', async ({ page }) => {
  const frame = await start(page)
  const modifiers = ['ShiftLeft', 'ControlLeft', 'AltLeft'] as const
  for (const code of modifiers) await page.keyboard.down(code)
  await page.keyboard.press('Meta')
  await frame()
  const held = await page.evaluate((codes) => codes.filter((code) => rig.game.tree.input.isKeyDown(code)), modifiers)
  expect(held).toEqual(modifiers)
})

test('no key stays down, whichever release the system leaves out', async ({ page }) => {
  await start(page)
  const held = await page.evaluate(async () => {
    const key = (type: string, code: string, key: string, more = {}) =>
      document.body.dispatchEvent(new KeyboardEvent(type, { code, key, bubbles: true, ...more }))
    Object.defineProperty(navigator, 'platform', { value: 'MacIntel' })
    const losses = [
      ['ShiftLeft', 'Shift', () => key('keyup', 'ShiftRight', 'Shift')],
      ['AltLeft', 'Alt', () => key('keydown', 'KeyX', 'x')],
      ['ControlLeft', 'Control', () => dispatchEvent(new PointerEvent('pointermove', { pointerType: 'mouse' }))],
      ['KeyD', 'd', () => (key('keydown', 'MetaLeft', 'Meta', { metaKey: true }), key('keyup', 'KeyX', 'x'))],
      ['KeyD', 'd', () => document.body.dispatchEvent(new MouseEvent('contextmenu'))],
      ['KeyD', 'd', () => dispatchEvent(new Event('pagehide'))],
      ['CapsLock', 'CapsLock', () => {}],
      ['Backquote', 'Zenkaku', () => {}],
      ['ShiftLeft', 'Shift', () => key('keyup', 'ShiftRight', 'Shift', { shiftKey: true })],
    ] as const
    const held = []
    for (const [code, name, loseRelease] of losses) {
      key('keydown', code, name)
      loseRelease()
      await new Promise((done) => setTimeout(done))
      rig.game.step()
      held.push(rig.game.tree.input.isKeyDown(code))
    }
    return held
  })
  expect(held).toEqual([...Array(8).fill(false), true])
})

test('a finger whose release was lost ends as the next one lands', async ({ page }) => {
  const frame = await start(page)
  const land = (pointerId: number, { x, y }) =>
    page.evaluate((init) => rig.canvas.dispatchEvent(new PointerEvent('pointerdown', init)), {
      pointerId,
      pointerType: 'touch',
      isPrimary: true,
      clientX: x,
      clientY: y,
    })
  await land(5, onPage(540, 240))
  expect(await frame()).toEqual(['+jump'])
  await land(6, onPage(320, 200))
  expect(await frame()).toEqual(['-jump'])
})

test('a pad holds nothing by how it rests, nor by a snapshot that has frozen', async ({ page }) => {
  await start(page)
  const poll = (axes: number[], button = 1, frames = 1) =>
    page.evaluate(
      ([axes, value, frames]) => {
        const pad = { index: 0, connected: true, mapping: '', buttons: [{ value }], axes }
        navigator.getGamepads = () => [pad as never]
        dispatchEvent(new Event('gamepadconnected'))
        rig.game.step(frames)
        return rig.events
          .splice(0)
          .flatMap((event) => (event.type === 'gamepad' ? `${event.control} ${event.value}` : []))
      },
      [axes, button, frames] as const,
    )
  // A stick, a trigger that rests at -1, one that reads 0 until it moves, and a cross that rests past 1.
  expect(await poll([-1, 0, -1, 0, 1.29])).toEqual([])
  expect(await poll([0, 0, 0, -0.9, 1.29], 0, 5)).toEqual([])
  expect(await poll([-1, 0, 1, -1, 1.29])).toEqual(['PadA 1', 'PadLeftStickLeft 1', 'PadRightStickRight 1'])
  expect(await poll([-1, 0, -1, -1, 1.29])).toEqual(['PadRightStickRight 0'])
  await page.evaluate(() => dispatchEvent(new Event('blur')))
  expect(await poll([-1, 0, -1, -1, 1.29])).toEqual(['PadA 0', 'PadLeftStickLeft 0'])
  expect(await poll([-0.9, 0, -1, -1, 1.29])).toEqual(['PadLeftStickLeft 0.9'])
})

test('the browser keeps what the game does not use, its form fields, and everything after the game', async ({
  page,
}) => {
  const frame = await start(page, { listeners: false })
  const prevented = () => page.evaluate(() => rig.prevented.splice(0))
  for (const key of ['Space', 'ArrowDown', 'Control+d']) await page.keyboard.press(key)
  await page.mouse.click(100, 100, { button: 'right' })
  expect(await prevented()).toEqual(['Space'])
  expect(await page.evaluate(() => rig.canvas.style.touchAction)).toBe('')

  await page.evaluate(() => {
    rig.game.tree.input.isKeyDown('ArrowDown')
    rig.game.tree.input.setBindings('jump', ['Space', 'MouseRight', 'Touch'])
  })
  await page.keyboard.press('ArrowDown')
  await page.mouse.click(100, 100, { button: 'right' })
  for (const delta of [100, -100]) await page.mouse.wheel(0, delta)
  await expect.poll(() => page.evaluate(() => rig.prevented)).toEqual(['ArrowDown', 'contextmenu', 'wheel'])
  await frame()
  expect(await page.evaluate(() => rig.canvas.style.touchAction)).toBe('none')

  await page.evaluate(() => document.body.appendChild(document.createElement('input')).focus())
  await page.keyboard.type('d d')
  expect([await page.inputValue('input'), await frame()]).toEqual(['d d', []])

  await page.evaluate(() => (document.querySelector('input').remove(), rig.game.destroy(), rig.prevented.splice(0)))
  await page.keyboard.press('Space')
  expect([await prevented(), await page.evaluate(() => rig.canvas.style.touchAction)]).toEqual([[], ''])
})

test('the mouse is in screen coordinates', async ({ page }) => {
  const frame = await start(page)
  const { x, y } = onPage(320, 60)
  await page.mouse.click(x, y)
  expect(await frame()).toEqual(['click'])
  expect(await page.evaluate(() => rig.events.splice(0).at(-1))).toEqual({
    type: 'pointerUp',
    pointer: 0,
    button: 0,
    x: 320,
    y: 60,
  })
})

chordTest('a drag with two buttons is followed off the canvas', async ({ page }) => {
  const frame = await start(page)
  await page.mouse.move(onPage(320, 60).x, onPage(320, 60).y)
  await page.mouse.down()
  await page.mouse.down({ button: 'middle' })
  await page.mouse.move(900, 600)
  await page.mouse.up()
  await page.mouse.up({ button: 'middle' })
  await page.mouse.click(800, 600)
  expect(await frame()).toEqual([])
  const seen = await page.evaluate(() =>
    rig.events.map((event) => 'button' in event && `${event.type} ${event.button}`),
  )
  expect(seen.filter((line) => line !== 'pointerMove 0')).toEqual([
    'pointerDown 0',
    'pointerDown 1',
    'pointerUp 0',
    'pointerUp 1',
    'pointerLeave 0',
  ])
})

async function startWithTouch(newPage) {
  const page: Page = await newPage({ hasTouch: true })
  await page.goto(servedUrl(BLANK_PAGE))
  return { page, frame: await start(page), fingers: await fingersOn(page) }
}

const [STICK, BUTTON, TARGET] = [onPage(160, 240), onPage(540, 240), onPage(320, 60)]

test('fingers are independent', async ({ newPage }) => {
  const { frame, fingers } = await startWithTouch(newPage)
  await fingers.down(0, STICK)
  await fingers.down(1, BUTTON)
  expect(await frame()).toEqual(['+right', '+jump'])
  await fingers.up(1)
  expect(await frame()).toEqual(['-jump'])
  await fingers.down(2, TARGET)
  await fingers.up(2)
  expect(await frame()).toEqual(['click'])
  await fingers.up(0)
  expect(await frame()).toEqual(['-right'])
})

test('cancelled fingers neither click nor use up the pointers', async ({ newPage }) => {
  const { page, frame } = await startWithTouch(newPage)
  const session = await page.context().newCDPSession(page)
  const touch = async (type: 'touchStart' | 'touchEnd' | 'touchCancel', ...touchPoints) => {
    await session.send('Input.dispatchTouchEvent', { type, touchPoints })
    return frame()
  }
  const three = [STICK, BUTTON, TARGET].map((point, id) => ({ ...point, id }))
  expect(await touch('touchStart', ...three)).toEqual(['+right', '+jump'])
  expect(await touch('touchCancel')).toEqual(['-right', '-jump'])
  await touch('touchStart', { ...TARGET, id: 9 })
  expect(await touch('touchEnd')).toEqual(['click'])
})

test('gamepads come and go, and a page that forbids them still runs', async ({ page }) => {
  const frame = await start(page)
  const plug = (pad: object | null) =>
    page.evaluate((pad) => {
      navigator.getGamepads = () => [null, pad as Gamepad]
      dispatchEvent(new Event(pad ? 'gamepadconnected' : 'gamepaddisconnected'))
    }, pad)
  const pad = { index: 1, connected: true, buttons: [{ value: 1 }], axes: [0.9, -0.1] }
  await plug(pad)
  expect([await frame(), await frame()]).toEqual([['+right', '+jump'], []])
  expect(await page.evaluate(() => rig.events.at(-1))).toEqual({
    type: 'gamepad',
    gamepad: 1,
    control: 'PadLeftStickUp',
    value: 0.1,
  })
  await plug(null)
  expect(await frame()).toEqual(['-right', '-jump'])
  await plug(pad)
  expect(await frame()).toEqual(['+right', '+jump'])
  await page.evaluate(() => {
    navigator.getGamepads = () => {
      throw new DOMException('Disallowed by permissions policy.', 'SecurityError')
    }
  })
  expect(await frame()).toEqual(['-right', '-jump'])
})

test('on-screen controls draw themselves with no textures', async ({ page }) => {
  await start(page)
  const [knob, base, outside] = await page.evaluate(() => {
    rig.game.step()
    const pixels = readPixels(rig.canvas)
    const scale = rig.canvas.width / 640
    return [100, 160, 220].map((x) => pixels.at(x * scale, 240 * scale)[0])
  })
  expect([knob > 150, base > 20 && base < 60, outside]).toEqual([true, true, 0])
})
