import { checkChoice, checkKeys, didYouMean, invalid } from '../checks.ts'
import { EngineError } from '../errors.ts'
import { LEVELS } from './levels.ts'
import type { Module, PlatformName } from './module.ts'

function checkModule(module: Module): void {
  if (typeof module !== 'object' || typeof module?.name !== 'string' || module.name === '') {
    throw invalid('A module', 'an object with a name (call a function that makes one, as in physics())', module)
  }
  checkKeys(`The module "${module.name}"`, module, ['name', 'needs', 'platforms', 'start', 'stop'])
  for (const key of ['start', 'stop'] as const) {
    const what = `The ${key} of module "${module.name}"`
    if (typeof module[key] === 'function') throw invalid(what, 'an object such as { servers(context) {} }', module[key])
    checkKeys(what, module[key] ?? {}, LEVELS)
  }
  for (const key of ['needs', 'platforms'] as const) {
    if (!Array.isArray(module[key] ?? []))
      throw invalid(`The ${key} of module "${module.name}"`, 'an array', module[key])
  }
  for (const platform of module.platforms ?? []) checkChoice('A platform', platform, ['browser', 'headless'])
}

function indexByName(modules: readonly Module[]): Map<string, Module> {
  const byName = new Map<string, Module>()
  for (const module of modules) {
    checkModule(module)
    if (byName.has(module.name)) {
      throw new EngineError('DUPLICATE_NAME', `Two modules are named "${module.name}". Remove or rename one.`)
    }
    byName.set(module.name, module)
  }
  return byName
}

function requireNeeds(module: Module, all: ReadonlyMap<string, Module>, platform: PlatformName): void {
  for (const name of module.needs ?? []) {
    const needed = all.get(name)
    if (needed && runsOn(needed, platform)) continue
    const problem = needed
      ? `which does not run on "${platform}". Give "${module.name}" the same platforms.`
      : `which the game does not have. Add it to the game's modules.${didYouMean(name, all.keys())}`
    throw new EngineError('MISSING_MODULE', `The module "${module.name}" needs "${name}", ${problem}`)
  }
}

function runsOn(module: Module, platform: PlatformName): boolean {
  return module.platforms?.includes(platform) ?? true
}

/** Every waiting module needs another waiting one, so following needs must come round. */
function cycleError(waiting: ReadonlyMap<string, Module>): EngineError {
  const trail: string[] = []
  let [name] = waiting.keys()
  for (; !trail.includes(name); name = waiting.get(name)!.needs!.find((need) => waiting.has(need))!) trail.push(name)
  const circle = [...trail.slice(trail.indexOf(name)), name].join(' -> ')
  return new EngineError('MODULE_CYCLE', `Modules need each other: ${circle}. Move what they share to a new module.`)
}

/** The modules that run on a platform: at each turn, the first by name of those whose needs have started. */
export function startOrder(modules: readonly Module[], platform: PlatformName): Module[] {
  const all = indexByName(modules)
  const running = modules.filter((module) => runsOn(module, platform)).sort((a, b) => (a.name < b.name ? -1 : 1))
  for (const module of running) requireNeeds(module, all, platform)

  const waiting = new Map(running.map((module) => [module.name, module]))
  const order: Module[] = []
  while (waiting.size > 0) {
    const next = [...waiting.values()].find(({ needs = [] }) => !needs.some((need) => waiting.has(need)))
    if (!next) throw cycleError(waiting)
    waiting.delete(next.name)
    order.push(next)
  }
  return order
}
