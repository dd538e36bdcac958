import { t } from '../language/translate'

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D

/** A new canvas that is drawn by the CPU, so that it can be timed and a GPU reset cannot blank it. */
export function createContext(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  const context = canvas.getContext('2d', { willReadFrequently: true })
  if (!context) throw new Error(t('The browser has no memory left to draw with. Close some tabs and reload.'))
  return context
}
