import fc from 'fast-check'
import {
  AudioPlayer,
  AudioPlayer2D,
  Camera2D,
  createGame,
  isCancellation,
  music,
  Node,
  Node2D,
  Scene,
  sfx,
} from 'ironbark'
import { expect, onTestFinished, test } from 'vitest'
import { toneUrl } from './tone.ts'

const blip = sfx(toneUrl(0.5))
const hum = sfx(toneUrl(0.1), { loop: true })
const theme = music(toneUrl(0.2))
const jingle = music(toneUrl(0.25), { loop: false })

class Level extends Scene {
  static assets = { blip, hum, theme, jingle }
}

async function start(options = {}) {
  const game = await createGame({ main: Level, ...options })
  onTestFinished(() => game.destroy())
  return { game, audio: game.tree.audio }
}

function framesUntil(game, signal) {
  let frames = 0
  const connection = signal.once(() => {})
  for (; connection.isConnected && frames < 1000; frames++) game.step()
  return frames
}

test('a voice finishes after its length in frames, over its pitch', async () => {
  const { game, audio } = await start()
  expect(framesUntil(game, audio.play(blip).finished)).toBe(30)
  expect(framesUntil(game, audio.play(blip, { pitch: 2, from: 0.1 }).finished)).toBe(12)
  expect(framesUntil(game, audio.playMusic(jingle).finished)).toBe(15)
  expect([audio.voices, audio.music, blip.duration]).toEqual([[], null, 0.5])
})

test('volumes multiply, and each reason to mute or pause stands alone', async () => {
  const { game, audio } = await start({ audio: { buses: { ui: 0.5 } } })
  const voice = audio.play(blip, { bus: 'ui', volume: 0.5 })
  audio.volume = 0.5
  for (const reason of ['menu', 'advert']) {
    audio.mute(reason)
    audio.pause(reason)
  }
  audio.unmute('advert')
  audio.resume('advert')
  game.step(60)
  expect([voice.outputVolume, voice.position]).toEqual([0, 0])
  audio.unmute('menu')
  audio.resume('menu')
  audio.bus('sfx').pause()
  expect([voice.outputVolume, framesUntil(game, voice.finished)]).toEqual([0.125, 30])
})

test('at the limit the oldest effect gives way and finishes, but loops and music stay', async () => {
  const { game, audio } = await start({ audio: { maxVoices: 3 } })
  const voices = [audio.playMusic(theme), ...[hum, blip, blip, blip].map((sound) => audio.play(sound))]
  voices.push(audio.play(blip, { priority: -1 }))
  expect(voices.map(({ isPlaying }) => isPlaying)).toEqual([true, true, false, true, true, false])
  expect(framesUntil(game, voices[2].finished)).toBe(1)
})

const heard = (audio) => audio.voices.filter(({ outputVolume, isPaused }) => outputVolume > 0 && !isPaused)

test.each([5000, 10])('of torches %i px apart the nearest are heard, and so is a jump', async (gap) => {
  const { game, audio } = await start()
  const camera = game.scene.add(new Camera2D())
  for (let i = 0; i < 40; i++) game.scene.add(new AudioPlayer2D({ sound: hum, autoplay: true, x: i * gap }))
  const torches = audio.voices
  game.step()
  expect([audio.play(blip).outputVolume, torches[0].outputVolume, torches[39].outputVolume]).toEqual([1, 1, 0])
  camera.x = 39 * gap
  game.step(2)
  expect([torches[0].outputVolume, torches[39].outputVolume, audio.voices.length]).toEqual([0, 1, 41])
})

test('paused and muted voices leave room, and are heard again', async () => {
  const { game, audio } = await start({ audio: { maxVoices: 2, buses: { ui: 1 } } })
  const world = [audio.play(hum), audio.play(blip, { owner: game.scene, priority: 5 })]
  game.tree.paused = true
  audio.bus('ui').mute()
  const clicks = [audio.play(blip), audio.play(blip)]
  audio.play(hum, { bus: 'ui', owner: null, priority: 9 })
  game.step(3)
  expect(heard(audio)).toEqual(clicks)
  game.step(30)
  game.tree.paused = false
  game.step()
  expect(heard(audio)).toEqual(world)
})

test('as many voices are heard as there is room for, no loop ends, and silent effects do not pile up', async () => {
  const { game, audio } = await start({ audio: { maxVoices: 4 } })
  const move = fc.tuple(fc.constantFrom(hum, blip, 'turn', 'stop'), fc.nat(20), fc.constantFrom(0, 0.5, 1))
  const property = fc.property(fc.array(move, { maxLength: 60, size: 'max' }), (moves) => {
    for (const voice of audio.voices) voice.stop()
    const loops = new Set<any>()
    for (const [what, index, volume] of moves) {
      const voice = audio.voices[index]
      if (what === 'turn') Object.assign(voice ?? {}, { volume })
      else if (what === 'stop') loops.delete(voice?.stop() ?? voice)
      else if (what === hum) loops.add(audio.play(hum, { volume, priority: index % 3 }))
      else audio.play(blip, { volume, priority: index % 3 })
      game.step()
      const silent = audio.voices.filter(({ volume }) => volume === 0)
      expect(heard(audio).length).toBe(Math.min(4, audio.voices.length - silent.length))
      expect([...loops].every(({ isPlaying }) => isPlaying)).toBe(true)
      expect(silent.filter((each) => !loops.has(each)).length).toBeLessThanOrEqual(4)
    }
  })
  fc.assert(property, { seed: 1, numRuns: 40 })
})

test('a player plays on when it or its branch is reparented, and starts afresh when it is added again', async () => {
  const { game, audio } = await start()
  const [first, second] = [game.scene.add(new Node2D()), game.scene.add(new Node2D())]
  const player = first.add(new AudioPlayer2D({ sound: blip, autoplay: true }))
  game.step(10)
  player.reparent(second)
  second.reparent(first)
  expect(framesUntil(game, player.finished)).toBe(20)
  player.play(0.25)
  second.remove(player)
  second.add(player)
  expect(audio.voices.map(({ position }) => position)).toEqual([0])
})

/** Starts a wait on a signal, and gives a function that tells how it stands after a second. */
function waitOn(game, signal) {
  let outcome = 'hanging'
  game.tree.root.wait(signal).then(
    () => (outcome = 'finished'),
    (error) => (outcome = isCancellation(error) ? 'cancelled' : error),
  )
  return () => game.stepAsync(60).then(() => outcome)
}

test.each<[string, (player) => unknown, string]>([
  ['stop', (player) => player.stop(), 'cancelled'],
  ['another sound', (player) => (player.sound = hum), 'cancelled'],
  ['removal', (player) => player.parent.remove(player), 'cancelled'],
  ['a move out of the tree', (player) => player.reparent(new Node()), 'cancelled'],
  ['freeing', (player) => player.free(), 'cancelled'],
  ["its voice's stop", (player) => player.tree.audio.voices[0].stop({ fade: 0.1 }), 'cancelled'],
  ['a fade that outlasts it', (player) => player.tree.audio.voices[0].stop({ fade: 5 }), 'cancelled'],
  ['a restart', (player) => player.play(), 'finished'],
  ['the voice limit', (player) => player.tree.audio.play(hum), 'finished'],
])('a wait on a player ends after %s', async (_, act, expected) => {
  const { game } = await start({ audio: { maxVoices: 1 } })
  const player = game.scene.add(new AudioPlayer({ sound: blip, autoplay: true }))
  let emits = 0
  player.finished.connect(() => emits++)
  const outcome = waitOn(game, player.finished)
  act(player)
  expect([await outcome(), emits]).toEqual([expected, Number(expected === 'finished')])
})

test('a wait on a voice ends with another track, with its owner, and at once if the voice is over', async () => {
  const { game, audio } = await start()
  const owner = game.scene.add(new Node())
  const voices = [audio.playMusic(theme), audio.play(hum, { owner }), audio.play(blip)]
  const outcomes = async () => {
    const waits = voices.map(({ finished }) => waitOn(game, finished))
    audio.playMusic(jingle)
    if (!owner.isFreed) owner.free()
    return [await waits[0](), await waits[1](), await waits[2]()]
  }
  expect(await outcomes()).toEqual(['cancelled', 'cancelled', 'finished'])
  expect(await outcomes()).toEqual(['cancelled', 'cancelled', 'finished'])
})

test('the same music goes on, and other music fades across', async () => {
  const { game, audio } = await start()
  const old = audio.playMusic(theme)
  expect(audio.playMusic(theme)).toBe(old)
  const next = audio.playMusic(jingle, { fade: 0.2 })
  game.step(3)
  expect(old.outputVolume).toBeCloseTo(0.75)
  expect(next.outputVolume).toBeCloseTo(0.25)
  game.step(9)
  expect(audio.voices.map(({ sound }) => sound.path)).toEqual([jingle.path])
})

test('a track that plays once is replaced by its loop', async () => {
  const { game, audio } = await start()
  const loop = music(jingle.path)
  await game.tree.assets.load(loop)
  audio.playMusic(jingle)
  const voice = audio.playMusic(loop)
  game.step(60)
  expect(voice.isPlaying).toBe(true)
})

test('a player pauses with its node, and stops when that leaves', async () => {
  const { game, audio } = await start()
  const player = game.scene.add(new AudioPlayer({ sound: blip, autoplay: true }))
  game.tree.paused = true
  game.step(60)
  game.tree.paused = false
  expect(framesUntil(game, player.finished)).toBe(30)
  player.play()
  player.play()
  expect(audio.voices.length).toBe(1)
  player.free()
  expect(audio.voices).toEqual([])
})

test('a positional player is heard from the middle of the view', async () => {
  const { game, audio } = await start()
  const camera = game.scene.add(new Camera2D())
  game.scene.add(new AudioPlayer2D({ sound: hum, x: 320, maxDistance: 1280 })).play()
  const [voice] = audio.voices
  expect([voice.outputVolume, voice.pan]).toEqual([0.75, 0.25])
  camera.x = 5000
  game.step()
  expect([voice.outputVolume, voice.pan]).toEqual([0, -1])
})

test('restarting a level leaves no voices behind', async () => {
  class Noisy extends Level {
    ready() {
      this.tree.audio.playMusic(theme)
      this.tree.audio.play(hum)
      this.add(new AudioPlayer({ sound: hum, autoplay: true }))
      this.add(new AudioPlayer2D({ sound: blip, autoplay: true }))
    }
  }
  const { game, audio } = await start({ main: Noisy })
  const { music: track } = audio
  const scenes = new Set()
  for (let restart = 0; restart < 100; restart++) {
    void game.tree.reloadCurrentScene()
    await new Promise(setImmediate)
    game.step()
    scenes.add(game.scene)
  }
  expect([scenes.size, audio.voices.length, audio.music === track]).toEqual([100, 4, true])
})

test('misuse is named, and starts nothing', async () => {
  const { game, audio } = await start()
  expect(() => audio.play(sfx('late.wav'))).toThrow(/"late.wav" is not loaded/)
  expect(() => audio.play('blip.wav')).toThrow(/sfx\(\)/)
  expect(() => audio.play(blip, { bus: 'ui' })).toThrow(/"sfx", "music"/)
  expect(() => audio.play(blip, { volume: NaN })).toThrow(/volume/)
  expect(audio.voices).toEqual([])
  await expect(game.tree.assets.load(music('missing.ogg'))).rejects.toThrow(/missing.ogg/)
})
