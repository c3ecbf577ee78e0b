import { createHash } from 'node:crypto'
import { afterEach, expect, test, vi } from 'vitest'
import { randomScene } from '../../graphics/draw-lists/random-scene.ts'
import { codeOf, seeds } from '../scene/support.ts'

/** The engine as a page that has just loaded has it. */
async function freshRealm() {
  vi.resetModules()
  return { engine: await import('ironbark'), canvas: await import('../../../src/graphics/draw-lists/draw-layer.ts') }
}

function forbidWasm() {
  vi.stubGlobal('WebAssembly', undefined)
}

afterEach(() => vi.unstubAllGlobals())

async function digests(kernel: 'wasm' | 'js') {
  const { engine, canvas } = await freshRealm()
  const results = []
  for (const seed of seeds(8)) {
    const game = await engine.createGame({ kernel })
    const { root } = game.tree
    const [transforms, order, instances] = [1, 2, 3].map(() => createHash('sha256'))
    let count = 0
    game.tree.nodeAdded.connect((node) => {
      const id = count++
      node.processPriority = id % 3
      node.setProcess(true)
      node.process = () => {
        order.update(`${id} `)
        if (!(node instanceof engine.Node2D)) return
        if (id % 7 === 0) node.rotation += id * 1234.567
        const { a, b, c, d, tx, ty } = node.globalTransform
        if (id % 5 === 0) transforms.update(Float64Array.of(a, b, c, d, tx, ty))
      }
    })
    const edit = randomScene(engine, game.scene, seed)
    const lists = new Map()
    for (let frame = 0; frame < 30; frame++) {
      edit()
      game.step()
      for (const layer of canvas.layersOf(root)) {
        const list = lists.get(layer) ?? lists.set(layer, layer.openDrawList()).get(layer)
        list.build(layer.style.toScreen(root.canvasTransform), root.size, -1)
        for (const [stream, words] of [2, 4, 8].entries())
          instances.update(list.stream(stream).subarray(0, list.count * words))
        instances.update(list.transform.origin.toString())
      }
    }
    expect(game.kernel).toBe(kernel)
    results.push([transforms, order, instances].map((hash) => hash.digest('hex')))
    game.destroy()
  }
  return results
}

test('the two kernels agree bit for bit on transforms, order and instances', async () => {
  const wasm = await digests('wasm')
  expect(new Set(wasm.flat()).size).toBe(24)
  expect(await digests('js')).toEqual(wasm)
})

test('a node made before any game settles the kernel, and its calls reach the first game', async () => {
  const { engine } = await freshRealm()
  const [early, doomed, call] = [new engine.Sprite2D({ x: 5 }), new engine.Node(), vi.fn()]
  early.callDeferred(call)
  doomed.queueFree()
  await expect(engine.createGame({ kernel: 'js' })).rejects.toMatchObject({ code: 'KERNEL_MISMATCH' })
  const game = await engine.createGame()
  game.scene.add(early)
  game.step()
  expect([game.kernel, early.globalPosition.x, doomed.isFreed, call.mock.calls.length]).toEqual(['wasm', 5, true, 1])
})

test('JS takes over where wasm is forbidden, unless wasm was asked for', async () => {
  const { engine } = await freshRealm()
  await import('../../../src/generated/index.ts')
  forbidWasm()
  expect(codeOf(() => new engine.Node())).toBe('WASM_UNAVAILABLE')
  await expect(engine.createGame({ kernel: 'wasm' })).rejects.toMatchObject({ code: 'WASM_UNAVAILABLE' })
  const game = await engine.createGame()
  expect([game.kernel, game.scene.add(new engine.Node2D({ x: 3 })).globalPosition.x]).toEqual(['js', 3])
  await expect(engine.createGame({ kernel: 'wasm' })).rejects.toMatchObject({ code: 'KERNEL_MISMATCH' })
})
