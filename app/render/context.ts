import { t } from '../core/language/translate'

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D

/** Has the CPU draw, so that drawing can be timed and a GPU reset cannot blank a canvas. */
const ON_CPU: CanvasRenderingContext2DSettings = { willReadFrequently: true }

function obtained<Kind extends Context>(context: Kind | null): Kind {
  if (!context) throw new Error(t('The browser has no memory left to draw with. Close some tabs and reload.'))
  return context
}

export function createContext(width: number, height: number): CanvasRenderingContext2D {
  const canvas: HTMLCanvasElement = Object.assign(document.createElement('canvas'), { width, height })
  return obtained(canvas.getContext('2d', ON_CPU))
}

export function createOffscreenContext(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return obtained(new OffscreenCanvas(width, height).getContext('2d', ON_CPU))
}
