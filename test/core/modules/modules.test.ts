import { Autoloads, createGame, type Module, Node, NodeClasses, Registry, Token } from 'ironbark'
import { expect, test } from 'vitest'
import { FRAME_PHASES } from '../../../src/core/scene/frame/frame-hooks.ts'
import { codeOf, liveSlots, namesOf, setUp } from '../scene/support.ts'

const Score = new Token<{ points: number }>('score')

function logging(log: string[], name: string, needs?: string[]): Module {
  const steps = (sign: string) =>
    Object.fromEntries(
      ['core', 'servers', 'scene'].map((level) => [level, () => void log.push(sign + name + level[1])]),
    )
  return { name, needs, start: steps('+'), stop: steps('-') }
}

test('modules start level by level, by dependency and then name, and stop in exact reverse', async () => {
  for (const listed of ['ABC', 'CBA', 'BAC']) {
    const log = []
    const modules = listed.split('').map((name) => logging(log, name, name === 'A' ? ['C'] : []))
    const game = await createGame({ modules })
    const started = log.splice(0)
    expect(started.join(' ')).toBe('+Bo +Co +Ao +Be +Ce +Ae +Bc +Cc +Ac')
    game.destroy()
    expect(log).toEqual(started.reverse().map((entry) => entry.replace('+', '-')))
  }
})

test('when one fails to start, what had started stops in reverse, and nothing is left', async () => {
  const [log, cause, slots] = [[], new Error('no device'), liveSlots()]
  const broken: Module = {
    name: 'B',
    start: {
      async servers(context) {
        context.onStop(() => log.push('clean-up'))
        await Promise.reject(cause)
      },
    },
    stop: { servers: () => log.push('never') },
  }
  const starting = createGame({ modules: [logging(log, 'A'), broken, logging(log, 'C')] })
  await expect(starting).rejects.toMatchObject({
    code: 'MODULE_FAILED',
    cause,
    message: expect.stringContaining('"B"'),
  })
  expect(log.join(' ')).toBe('+Ao +Co +Ae clean-up -Ae -Co -Ao')
  expect(liveSlots()).toBeLessThanOrEqual(slots)
})

test('a module that throws while stopping does not keep the others running', async () => {
  const log = []
  const game = await createGame({ modules: [logging(log, 'A'), { name: 'B', stop: { scene: () => JSON.parse('{') } }] })
  expect(() => game.destroy()).toThrow(SyntaxError)
  expect(log.slice(3)).toEqual(['-Ac', '-Ae', '-Ao'])
})

const at = (level: string, start, name = 'm') => ({ name, start: { [level]: start } })
const provideScore = (context) => void context.provide(Score, { points: 0 })
const registerNode = (context) => context.register(NodeClasses, 'Thing', Node)

test.for<[string, string, unknown[]]>([
  ['MISSING_MODULE', 'Did you mean "canvas"?', [{ name: 'a', needs: ['canvs'] }]],
  [
    'MISSING_MODULE',
    'does not run on "headless"',
    [
      { name: 'a', needs: ['b'] },
      { name: 'b', platforms: ['browser'] },
    ],
  ],
  ['MODULE_CYCLE', 'b -> c -> b', ['ab', 'bc', 'cb'].map(([name, need]) => ({ name, needs: [need] }))],
  ['DUPLICATE_NAME', 'Two modules are named "a"', [{ name: 'a' }, { name: 'a' }]],
  ['DUPLICATE_NAME', '"score" is provided twice', [at('core', provideScore, 'a'), at('servers', provideScore)]],
  ['DUPLICATE_NAME', 'second node class "Thing"', [at('scene', registerNode, 'a'), at('scene', registerNode)]],
  ['WRONG_LEVEL', 'start.core or start.servers', [at('scene', provideScore)]],
  ['WRONG_LEVEL', 'Move that to start.scene', [at('core', registerNode)]],
  ['WRONG_LEVEL', 'add a frame hook', [at('core', (context) => context.onFrame('draw', () => {}))]],
  ['UNKNOWN_OPTION', 'no option "need". Did you mean "needs"?', [{ name: 'a', need: ['canvas'] }]],
  ['UNKNOWN_OPTION', 'Did you mean "servers"?', [at('server', () => {})]],
  ['INVALID_ARGUMENT', 'call a function that makes one', [() => ({ name: 'a' })]],
  ['INVALID_ARGUMENT', 'needs of module "a" must be an array', [{ name: 'a', needs: 'canvas' }]],
  ['INVALID_ARGUMENT', 'platforms of module "a" must be an array', [{ name: 'a', platforms: 'browser' }]],
  ['INVALID_ARGUMENT', 'A clean-up must be a function', [at('core', (context) => context.onStop())]],
])('%s: %s', async ([code, message, modules]) => {
  const starting = createGame({ modules: modules as Module[] })
  await expect(starting).rejects.toMatchObject({ code, message: expect.stringContaining(message) })
})

test('one module object gives each game its own services, entries and autoloads', async () => {
  const Formats = new Registry<string>('format', 'core')
  const contexts = []
  const module: Module = {
    name: 'score',
    start: {
      core: (context) => context.register(Formats, 'csv', `game ${contexts.push(context)}`),
      servers: provideScore,
      scene: (context) => context.register(Autoloads, 'Board', Node),
    },
  }
  const [first, second] = [await setUp({ modules: [module] }), await setUp({ modules: [module] })]
  first.tree.get(Score).points++
  expect([second.tree.get(Score).points, namesOf(second.tree.root.children)]).toEqual([0, 'Board Scene'])
  expect(contexts.map((context) => context.entries(Formats).get('csv'))).toEqual(['game 1', 'game 2'])
  expect(codeOf(() => contexts[0].onFrame('draw', () => {}))).toBe('WRONG_LEVEL')
  first.game.destroy()
  expect([codeOf(() => first.tree.get(Score)), second.tree.has(Score)]).toEqual(['MISSING_SERVICE', true])
})

test('a module for another platform is left out, and its service is missed by name', async () => {
  const { tree } = await setUp({ modules: [{ ...at('core', provideScore), platforms: ['browser'] }] })
  expect(() => tree.get(Score)).toThrow('"score"')
  expect(() => tree.physics).toThrow('"physics"')
})

test('frame hooks run at their phases, around the two passes', async () => {
  const hook = (context) => {
    for (const phase of [...FRAME_PHASES].reverse()) context.onFrame(phase, () => log.push(`${phase}:hook`))
  }
  const { game, scene, spy, log, take } = await setUp({ modules: [at('servers', hook)] })
  scene.add(spy('node'))
  game.step()
  expect(take('hook', 'physics', 'process').replaceAll(':hook', '')).toBe(
    'poll input beforePhysics node:physics physics physicsTimers afterPhysics node:process sceneChange timers beforeDraw beforeCulling draw',
  )
})
