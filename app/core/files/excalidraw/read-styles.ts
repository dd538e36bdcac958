import * as v from 'valibot'
import { clamp } from '../../board/geometry/point'
import type { Color } from '../../board/palette'
import { LIMITS, type ShapePatch } from '../../board/shape'
import { ALIGNMENTS, type Head } from '../../board/style'
import { colorFrom } from '../colors'
import { Refusal } from '../refusal'
import { TextFields, type Element } from './element'
import {
  ARROWHEADS,
  CAPPED_RADIUS,
  DOWN,
  FAMILIES_BY_NAME,
  FONT_MATCHES,
  HAND_FONT,
  sidesFor,
} from './vocabulary'

export function headFrom(name: string | null): Head {
  if (name === null) return 'none'
  return ARROWHEADS.find((names) => names.includes(name, 1))?.[0] ?? 'arrow'
}

export const isRound = (element: Element): boolean =>
  !!element.roundness || element.strokeSharpness === 'round'

export function roundingOf(element: Element): number {
  if (!isRound(element)) return 0
  const quarter = Math.min(Math.abs(element.width), Math.abs(element.height)) / 4
  // Excalidraw rounds only the very tips of a diamond.
  if (element.type === 'diamond') return Math.round(quarter / 3)
  return Math.round(element.roundness?.type === CAPPED_RADIUS ? element.roundness.value : quarter)
}

export function lineStyleOf(element: Element): ShapePatch & { seed: number } {
  return {
    stroke: colorFrom(element.strokeColor),
    strokeWidth: element.strokeWidth || 1,
    dash: element.strokeStyle,
    roughness: element.roughness,
    seed: element.roughness ? Math.abs(Math.trunc(element.seed)) : 0,
  }
}

export function fillStyleOf({ backgroundColor, fillStyle }: Element): ShapePatch {
  return { fill: colorFrom(backgroundColor), fillStyle }
}

export interface Words {
  /** With the line breaks that wrapping made. */
  readonly shown: string
  readonly typed: string
  readonly wraps: boolean
  readonly containerId: string | null
  readonly color: Color
  readonly style: ShapePatch
}

// Excalidraw shows a tab as eight spaces.
const plain = (text: string): string => text.replace(/\r\n?/g, '\n').replaceAll('\t', ' '.repeat(8))

export function wordsIn(element: Element): Words {
  const fields = v.parse(TextFields, element.raw)
  const [shown, typed] = [
    plain(fields.text || fields.originalText),
    plain(fields.originalText || fields.text),
  ]
  if (Math.max(shown.length, typed.length) > LIMITS.textLength) throw new Refusal('text')
  const [oldSize, oldFamily = ''] = fields.font.split('px ')
  const size = Number(oldSize) || fields.fontSize || 20
  const family = fields.font ? (FAMILIES_BY_NAME.get(oldFamily) ?? 1) : fields.fontFamily
  const { font, scale } = FONT_MATCHES.get(family) ?? HAND_FONT
  const lineHeight = fields.lineHeight || element.height / shown.split('\n').length / size || 1.25
  const color = colorFrom(element.strokeColor)
  const sides = sidesFor(typed)
  const fontSize = Math.round(size * scale * 100) / 100
  return {
    shown,
    typed,
    wraps: !fields.autoResize,
    containerId: fields.containerId,
    // On text, `none` would mean the default colour.
    color: color === 'none' ? '#00000000' : color,
    style: {
      font,
      fontSize,
      // Lines keep their distance. Rounded down, so that a label that just fitted still does.
      lineHeight: clamp(Math.floor(((lineHeight * size) / (fontSize || 1)) * 4096) / 4096, 0.5, 5),
      align: ALIGNMENTS.find((ours) => sides[ours] === fields.textAlign) ?? 'start',
      verticalAlign: ALIGNMENTS.find((ours) => DOWN[ours] === fields.verticalAlign) ?? 'start',
    },
  }
}
