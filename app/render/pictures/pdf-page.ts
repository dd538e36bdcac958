import { t } from '../../core/language/translate'
import { createOffscreenContext } from '../context'
import { paintExplanation } from './placeholder'

/** Even pdf.js's build for older browsers needs this, which came with Safari 17.4. */
export const canReadPdfs = (): boolean => 'withResolvers' in Promise

/** A PDF's page, or in a browser that is too old a sheet that says so. */
export async function decodePage(joined: Blob, width: number, height: number): Promise<ImageBitmap> {
  if (canReadPdfs()) return (await import('./pdf-reader')).drawStoredPage(joined, width, height)
  const context = createOffscreenContext(width, height)
  context.fillStyle = '#ffffff'
  context.fillRect(0, 0, width, height)
  const words = t('This browser is too old to show the pages of a PDF. Update it to see this one.')
  paintExplanation(context, { width, height }, 'light', words)
  return context.canvas.transferToImageBitmap()
}
