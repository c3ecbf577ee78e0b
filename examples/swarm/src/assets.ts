import { music, sfx, sheet, tex } from 'ironbark'

/** Drawn at twice its size, to stay sharp on dense screens. */
const sharp = { resolution: 2 }

export const art = {
  bugs: tex('art/bugs.svg', sharp),
  firefly: sheet('art/firefly.svg', { ...sharp, columns: 2, rows: 1, animations: { default: { fps: 18 } } }),
  bolt: tex('art/bolt.svg', sharp),
  wisp: tex('art/wisp.svg', sharp),
  dew: tex('art/dew.svg', sharp),
  heart: tex('art/heart.svg', sharp),
  glow: tex('art/glow.svg'),
  ring: tex('art/ring.svg'),
  shade: tex('art/shade.svg'),
  meadow: tex('art/meadow.svg'),
  white: tex('art/white.svg'),
}

export const sound = {
  shot: sfx('sound/shot.wav'),
  pop: sfx('sound/pop.wav'),
  dew: sfx('sound/dew.wav'),
  hurt: sfx('sound/hurt.wav'),
  flare: sfx('sound/flare.wav'),
  grow: sfx('sound/grow.wav'),
  over: sfx('sound/over.wav'),
  theme: music('sound/theme.wav'),
}
