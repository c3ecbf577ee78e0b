import { defaultTheme, flatBox, type Theme } from 'ironbark/ui'

export const GOLD = '#f0b93a'
const { button, checkOn, sliderFill } = defaultTheme()
const plain = button.with({ padding: { left: 16, right: 16, top: 8, bottom: 8 } })

export const theme: Partial<Theme> = {
  fontSize: 16,
  separationY: 8,
  checkSize: 18,
  panel: flatBox({
    color: '#141a28ee',
    radius: 10,
    borderWidth: 1,
    borderColor: '#f0b93a66',
    padding: 14,
    shadowSize: 10,
  }),
  button: plain,
  buttonHover: plain.with({ borderColor: GOLD }),
  buttonPressed: plain.with({ color: '#8a6516', borderColor: GOLD }),
  checkOn: checkOn.with({ color: GOLD }),
  checkMarkColor: '#141a28',
  sliderFill: sliderFill.with({ color: GOLD }),
}

export const heading: Partial<Theme> = { fontSize: 20, fontWeight: 700, textColor: GOLD }
