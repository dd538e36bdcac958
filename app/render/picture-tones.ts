import { Backdrops } from '../core/board/drawing/backdrops'
import type { Theme } from '../core/board/palette'
import type { Shape } from '../core/board/shape'
import { createOffscreenContext } from './context'

/** A picture is judged by this many samples each way. */
const SAMPLES = 16
/** Of 255. White ink shows better than black on anything darker. */
const DARK_LEVEL = 110

/** Whether each picture that has been painted is dark, by its hash. */
const tones = new Map<string, boolean>()

/** Whether most of a picture is dark, on the white paper that it is shown on. */
export function isMostlyDark(picture: CanvasImageSource): boolean {
  const context = createOffscreenContext(SAMPLES, SAMPLES)
  context.fillStyle = '#ffffff'
  context.fillRect(0, 0, SAMPLES, SAMPLES)
  context.drawImage(picture, 0, 0, SAMPLES, SAMPLES)
  const { data } = context.getImageData(0, 0, SAMPLES, SAMPLES)
  let dark = 0
  for (let at = 0; at < data.length; at += 4) {
    const [red = 0, green = 0, blue = 0] = data.subarray(at)
    if (red * 0.299 + green * 0.587 + blue * 0.114 < DARK_LEVEL) dark++
  }
  return dark > SAMPLES ** 2 / 2
}

/** Call it as a picture is painted, which is before whatever lies on it. */
export function notePicture(hash: string, picture: CanvasImageSource): void {
  if (!tones.has(hash)) tones.set(hash, isMostlyDark(picture))
}

/** The shapes go back to front. */
export const backdropsAmong = (shapes: readonly Shape[], theme: Theme): Backdrops =>
  new Backdrops(shapes, theme, (hash) => tones.get(hash) ?? false)
