import { AudioPlayer, AudioPlayer2D, Camera2D, createGame, music, Scene, sfx } from 'ironbark'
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
  await expect(game.tree.assets.load(sfx('package.json'))).rejects.toThrow(/package.json.*not a WAV/)
})
