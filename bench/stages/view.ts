export interface Size {
  width: number
  height: number
}

export const VIEW: Size = { width: 1280, height: 720 }

export const zoomToShow = ({ width, height }: Size): number => Math.min(VIEW.width / width, VIEW.height / height)

/** Seconds in a frame. */
export const DT = 1 / 60

export const SPRITE_SIZE = { width: 16, height: 16 }

/** A gem, lopsided so that a wrong rotation, flip or draw order shows in a screenshot. */
export function paintSprite(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), SPRITE_SIZE)
  const context = canvas.getContext('2d')!
  context.fillStyle = '#12303a'
  context.fill(new Path2D('M3 0H13L16 5L8 16L0 5Z'))
  context.fillStyle = '#35c4a8'
  context.fill(new Path2D('M4 1H12L14.5 5L8 14L1.5 5Z'))
  context.fillStyle = '#ffd75e'
  context.fill(new Path2D('M4 1H8V5H1.5Z'))
  return canvas
}

/** A square block of wall. */
export function paintTile(side: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side })
  const context = canvas.getContext('2d')!
  context.fillStyle = '#4a5d86'
  context.fillRect(0, 0, side, side)
  return canvas
}
