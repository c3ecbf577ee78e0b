export type { Alignment, CellAlignment, GrowDirection } from './alignment.ts'
export { BaseButton } from './base-button.ts'
export { BoxContainer, HBoxContainer, VBoxContainer } from './box-container.ts'
export { Button } from './button.ts'
export { CheckBox } from './check-box.ts'
export { CenterContainer, Container, MarginContainer, PanelContainer } from './container.ts'
export { Control, type FocusNeighbors } from './control.ts'
export { defaultTheme } from './default-theme.ts'
export { GridContainer } from './grid-container.ts'
export { focusedControl, ui, type UiOptions } from './module.ts'
export { Panel } from './panel.ts'
export type { FocusMode, FocusMove, MouseFilter } from './interactive-control.ts'
export type { AnchorPreset } from './presets.ts'
export { ProgressBar } from './progress-bar.ts'
export { RangeControl } from './range-control.ts'
export { ScrollContainer, type ScrollMode } from './scroll-container.ts'
export { Slider } from './slider.ts'
export {
  flatBox,
  type FlatBoxOptions,
  type StyleBox,
  type StyleBoxOptions,
  textureBox,
  type TextureBoxOptions,
} from './style-box.ts'
export { TextLabel, type VerticalAlign } from './text-label.ts'
export { type StretchMode, TextureRect } from './texture-rect.ts'
export type { Theme } from './theme.ts'
