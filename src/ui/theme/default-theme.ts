import { flatBox, type FlatBoxOptions, type StyleBox } from './style-box.ts'
import type { Theme } from './theme.ts'

const ACCENT = '#3b74e8'
const BRIGHT_ACCENT = '#5b93ff'
const WELL = '#11151e'
const PILL = 1000

/** A theme whose style boxes are all flat, so that `with` takes their colours. */
type FlatTheme = {
  readonly [Item in keyof Theme]: Theme[Item] extends StyleBox ? StyleBox<FlatBoxOptions> : Theme[Item]
}

let theme: FlatTheme | undefined

/** The theme of controls that are given no other: light text on slate, with a blue accent. It needs no assets. */
export function defaultTheme(): FlatTheme {
  return (theme ??= Object.freeze(makeTheme()))
}

function makeTheme(): FlatTheme {
  const button = flatBox({ radius: 8, borderWidth: 1, padding: { left: 20, right: 20, top: 10, bottom: 10 } })
  const check = flatBox({ color: WELL, radius: 6, borderWidth: 2, borderColor: '#66738f' })
  const knob = flatBox({ color: '#e4e9f4', radius: PILL, shadowColor: '#0008', shadowSize: 4 })
  const thumb = flatBox({ color: '#566179', radius: PILL, expand: -2 })
  return {
    font: 'system-ui, sans-serif',
    fontSize: 20,
    fontWeight: 400,
    textColor: '#eef1f8',
    disabledTextColor: '#7a8398',
    outlineWidth: 0,
    outlineColor: '#000',
    separationX: 12,
    separationY: 12,
    iconGap: 10,
    focusRing: flatBox({ color: '#0000', radius: 11, borderWidth: 2, borderColor: '#a9c7ff', expand: 3 }),
    panel: flatBox({
      color: '#1e2431',
      radius: 14,
      borderWidth: 1,
      borderColor: '#384156',
      padding: 24,
      shadowColor: '#0009',
      shadowSize: 20,
    }),
    button: button.with({ color: '#323b4f', borderColor: '#4a5670' }),
    buttonHover: button.with({ color: '#3f4a63', borderColor: '#66759a' }),
    buttonPressed: button.with({ color: ACCENT, borderColor: BRIGHT_ACCENT }),
    buttonDisabled: button.with({ color: '#242a38', borderColor: '#30384a' }),
    checkSize: 24,
    check,
    checkHover: check.with({ borderColor: BRIGHT_ACCENT }),
    checkOn: check.with({ color: ACCENT, borderWidth: 0 }),
    checkMarkColor: '#fff',
    sliderThickness: 6,
    sliderTrack: flatBox({ color: '#3a445a', radius: PILL }),
    sliderFill: flatBox({ color: ACCENT, radius: PILL }),
    sliderKnobSize: 22,
    sliderKnob: knob,
    sliderKnobHover: knob.with({ color: '#fff', expand: 1 }),
    progressTrack: flatBox({ color: WELL, radius: 7, padding: 7 }),
    progressFill: flatBox({ color: ACCENT, radius: 7 }),
    scrollBarWidth: 12,
    scrollTrack: thumb.with({ color: WELL }),
    scrollThumb: thumb,
    scrollThumbHeld: thumb.with({ color: '#8290b0' }),
  }
}
