// Plays a conformance scenario on the engine's public API. The format is in README.md.

/** Runs `scenario` in a fresh game and returns its trace, an array of strings. */
export async function replay(engine, scenario) {
  const { Node, Node2D, Scene, v } = engine
  class Main extends Scene {
    constructor() {
      super({ name: 'Main' })
    }
  }
  const game = await engine.createGame({ main: Main })
  const { tree } = game
  const nodes = { Main: game.scene }
  const names = Object.keys(scenario.nodes).sort()
  const trace = []
  const counts = new Map()
  let recording = true

  function fire(node, event, dt = 1 / 60) {
    if (!recording) return
    const label = `${node.name}:${event}`
    const nth = (counts.get(label) ?? 0) + 1
    counts.set(label, nth)
    trace.push(Math.abs(dt - 1 / 60) < 1e-6 ? label : `${label} dt=${dt}`)
    const ops = scenario.hooks[`${label}:${nth}`]
    if (!ops) return
    ops.forEach(run)
    trace.push(`${label} done`)
  }

  function classFor(kind) {
    let Class = class extends (kind.includes('2') ? Node2D : Node) {
      enterTree() {
        fire(this, 'enter')
      }
      ready() {
        fire(this, 'ready')
      }
      exitTree() {
        fire(this, 'exit')
      }
    }
    if (kind.includes('p'))
      Class = class extends Class {
        process(dt) {
          fire(this, 'process', Number(dt))
        }
      }
    if (kind.includes('f'))
      Class = class extends Class {
        physicsProcess(dt) {
          fire(this, 'physics', Number(dt))
        }
      }
    return Class
  }

  const orphans = () => names.map((name) => nodes[name]).filter((node) => !node.isFreed && !node.parent)
  function describe(node) {
    const children = Array.from(node.children, describe)
    return (node.isInsideTree ? '' : '~') + node.name + (children.length ? `(${children})` : '')
  }

  const queries = {
    dump: () => [nodes.Main, ...orphans()].map(describe).join(' '),
    group: (group) => `[${Array.from(tree.getNodesInGroup(group), (node) => node.name).join()}]`,
    get: (n, path) => nodes[n].getNodeOrNull(path)?.name ?? 'null',
    path: (n) => String(nodes[n].path),
    xform(n, x, y) {
      const node = nodes[n]
      const { a, b, c, d, tx, ty } = node.globalTransform
      const xy = (p) => [p.x, p.y]
      return [
        a,
        b,
        c,
        d,
        tx,
        ty,
        ...xy(node.globalPosition),
        ...xy(node.toLocal(v(x, y))),
        ...xy(node.toGlobal(v(x, y))),
      ]
        .map((value) => Number(value).toFixed(4))
        .join(' ')
    },
  }

  const actions = {
    step: () => game.step(),
    add: (parent, n) => nodes[parent].add(nodes[n]),
    remove: (n) => nodes[n].parent.remove(nodes[n]),
    move: (n, index) => nodes[n].parent.moveChild(nodes[n], index),
    queueFree: (n) => nodes[n].queueFree(),
    free: (n) => nodes[n].free(),
    priority(n, value) {
      nodes[n].processPriority = value
      nodes[n].physicsProcessPriority = value
    },
    setProcess: (n, on) => nodes[n].setProcess(on),
    setPhysics: (n, on) => nodes[n].setPhysicsProcess(on),
    mode: (n, mode) => (nodes[n].processMode = mode),
    pause: (on) => (tree.paused = on),
    join: (n, group) => nodes[n].addToGroup(group),
    leave: (n, group) => nodes[n].removeFromGroup(group),
    callGroup: (group, reverse, deferred) => tree.callGroup(group, (node) => fire(node, 'call'), { reverse, deferred }),
    defer: (n) => nodes[n].callDeferred(() => fire(nodes[n], 'deferred')),
    position: (n, x, y) => (nodes[n].position = v(x, y)),
    x: (n, x) => (nodes[n].x = x),
    y: (n, y) => (nodes[n].y = y),
    rotation: (n, radians) => (nodes[n].rotation = radians),
    scale: (n, x, y) => (nodes[n].scale = v(x, y)),
  }

  function run(op) {
    const [name, ...args] = op
    if (Object.hasOwn(queries, name)) {
      trace.push(`${op.join(' ')} = ${queries[name](...args)}`)
    } else if (Object.hasOwn(actions, name)) {
      trace.push(op.join(' '))
      actions[name](...args)
    } else {
      throw new Error(`unknown op "${name}"`)
    }
  }

  try {
    for (const name of names) nodes[name] = new (classFor(scenario.nodes[name]))({ name })
    scenario.ops.forEach(run)
    recording = false
    for (const node of orphans()) node.free()
    return trace
  } catch (cause) {
    const difference = scenario.trace && compare(scenario.trace.slice(0, trace.length), trace)
    const where = difference ? `had already diverged at ${difference}` : `at line ${trace.length} "${trace.at(-1)}"`
    throw new Error(`${scenario.name} threw "${cause?.message}" (${where})`, { cause })
  } finally {
    recording = false
    game.destroy()
  }
}

/** Returns null when two traces match, otherwise one line describing the first difference. */
export function compare(expected, actual) {
  const show = (line) => (line === undefined ? 'end of trace' : JSON.stringify(line))
  for (let i = 0; i < Math.max(expected.length, actual.length); i++) {
    if (sameLine(expected[i], actual[i])) continue
    const after = i > 0 ? ` (after ${show(expected[i - 1])})` : ''
    return `line ${i + 1}: expected ${show(expected[i])}, got ${show(actual[i])}${after}`
  }
  return null
}

// Godot computes in float32, so transform results match within a tolerance; all else is exact.
function sameLine(expected, actual) {
  if (expected === actual) return true
  if (!expected?.startsWith('xform ') || !actual?.startsWith('xform ')) return false
  const [want, got] = [expected, actual].map((line) => line.split(' = '))
  const [w, g] = [want, got].map(([, numbers = '']) => numbers.split(' ').map(Number))
  const near = (value, i) => Math.abs(value - g[i]) <= (i < 4 ? 0.0005 : 0.005) + 0.0001 * Math.abs(value)
  return want[0] === got[0] && w.length === g.length && w.every(near)
}
