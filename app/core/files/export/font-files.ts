import type { Shape } from '../../board/shape'
import { FONTS } from '../../board/style'
import { t } from '../../language/translate'
import { FONT_FILES, type FontFile } from '../../../render/font-files'

export interface FontContents extends FontFile {
  readonly bytes: ArrayBuffer
}

/** Turns a CSS range, such as `U+0000-00FF,U+0131`, into a test for its letters. */
function patternOf({ unicodeRange }: FontFile): RegExp {
  return new RegExp(`[${unicodeRange.replace(/(?:U\+)?([\dA-F]+),?/g, '\\u{$1}')}]`, 'u')
}

/** The files of the bundled fonts that some shapes' text needs. Where two have a letter the last is used, as in CSS. */
export function fontFilesFor(shapes: readonly Shape[]): FontFile[] {
  const blocks = shapes.flatMap(({ label, caption }) => [label, caption]).filter((block) => block !== null)
  return FONTS.flatMap((font) => {
    const lines = blocks.flatMap((block) => (block.font === font ? block.lines : []))
    const text = lines.map((line) => line.text).join('')
    return FONT_FILES.filter((file) => file.font === font && patternOf(file).test(text))
  })
}

export async function fetchFont(url: string | undefined): Promise<Blob> {
  const response = url ? await fetch(url).catch(() => null) : null
  if (!response?.ok) throw new Error(t('A font could not be fetched. Try again when the server is back.'))
  return response.blob()
}
