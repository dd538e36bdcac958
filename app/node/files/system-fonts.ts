import type { SKRSContext2D } from '@napi-rs/canvas'
import { FONT_FACES, type Face } from '../../core/board/text/fonts'
import { skia } from './skia'

const EM = 100
/** As in Noto Color Emoji. */
const EMOJI_EMS = 1275 / 1024
export const EMOJI = /\p{Emoji_Presentation}|\ufe0f/u
/** Chinese and Japanese letters and punctuation, which are square in every font. */
const SQUARE = /^[\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff60\u{20000}-\u{3ffff}]/u
/** Unicode has promised never to give it a meaning, so no font has it. */
const NOT_A_LETTER = '\u{10ffff}'

let scratch: SKRSContext2D | undefined

function contextWith(font: string): SKRSContext2D {
  scratch ??= skia().createCanvas(32, 32).getContext('2d')
  scratch.font = font
  scratch.textRendering = 'geometricPrecision'
  return scratch
}

/**
 * The width in ems of letters that the bundled fonts lack. Emoji, Chinese and Japanese have known widths, so they wrap
 * alike on a machine with no fonts. Other scripts take this machine's fonts, as they do in a browser.
 */
export function widthInSystemFont(clusters: readonly string[], { font, emphasis }: Face): number {
  let [ems, others] = [0, '']
  for (const cluster of clusters) {
    if (EMOJI.test(cluster)) ems += EMOJI_EMS
    else if (SQUARE.test(cluster)) ems += 1
    else others += cluster
  }
  if (!others) return ems
  return (
    ems + contextWith(`${emphasis ?? ''} ${EM}px ${FONT_FACES[font].fallback}`).measureText(others).width / EM
  )
}

/** Whether a canvas would draw some letter as the box that stands for a missing one. */
export function lacksFontFor(text: string, cssFont: string): boolean {
  const letters = new Set(text.match(/(?![\0-\xff])[\p{L}\p{S}]/gu))
  if (letters.size === 0) return false
  const context = contextWith(cssFont)
  function pixelsOf(letter: string): Buffer {
    context.clearRect(0, 0, 32, 32)
    context.fillText(letter, 4, 24)
    return Buffer.from(context.getImageData(0, 0, 32, 32).data)
  }
  const box = pixelsOf(NOT_A_LETTER)
  return [...letters].some((letter) => pixelsOf(letter).equals(box))
}
