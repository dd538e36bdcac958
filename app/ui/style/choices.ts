import type { Style, StyleKey } from '../../core/board/style'
import { fontFamily } from '../../core/board/text/fonts'
import { t } from '../../core/language/translate'

/** A small picture: a path on a 20 by 20 grid, or a few letters. */
export type Glyph =
  | { readonly path: string; readonly width?: number; readonly filled?: true }
  | { readonly text: string; readonly font?: string }

export interface Choice {
  readonly value: Style[StyleKey]
  readonly label: string
  readonly glyph: Glyph
}

export interface ChoiceRow {
  readonly key: StyleKey
  readonly label: string
  readonly options: readonly Choice[]
}

function row<Key extends StyleKey>(
  key: Key,
  label: string,
  options: [Style[Key], string, Glyph][],
): ChoiceRow {
  return { key, label, options: options.map(([value, label, glyph]) => ({ value, label, glyph })) }
}

const BOX = 'M5 3h10q2 0 2 2v10q0 2-2 2H5q-2 0-2-2V5q0-2 2-2z'
const HATCH = 'M3 10l7-7M4 16L16 4M10 17l7-7'
const RULE = 'M4 10h12'

/** The styles that are a choice of a few values, in the order shown. */
// prettier-ignore
export const choiceRows = (): ChoiceRow[] => [
  row('fillStyle', t('Pattern'), [
    ['solid', t('Solid'), { path: BOX, filled: true }],
    ['hachure', t('Hatched'), { path: BOX + HATCH, width: 1.2 }],
    ['cross-hatch', t('Cross-hatched'), { path: `${BOX + HATCH}M10 3l7 7M4 4l12 12M3 10l7 7`, width: 1.2 }],
    ['zigzag', t('Zigzag'), { path: `${BOX}M6 9l4-3-4 8 8-8-3 8 3-2`, width: 1.2 }],
  ]),
  row('strokeWidth', t('Width'), [
    [1, t('Thin'), { path: RULE, width: 1 }],
    [2, t('Medium'), { path: RULE, width: 2 }],
    [4, t('Thick'), { path: RULE, width: 4 }],
    [8, t('Very thick'), { path: RULE, width: 6 }],
  ]),
  row('fixedWidth', t('Nib'), [
    [false, t('Follows pressure'), { path: 'M2 14C7 2 11 13 18 5 12 20 8 7 2 14z', width: 0.8, filled: true }],
    [true, t('Fixed width'), { path: 'M2 13C7 4 12 16 18 7', width: 2 }],
  ]),
  row('dash', t('Line'), [
    ['solid', t('Solid'), { path: 'M2 10h16', width: 2 }],
    ['dashed', t('Dashed'), { path: 'M2 10h2.5M8.75 10h2.5M15.5 10h2.5', width: 2 }],
    ['dotted', t('Dotted'), { path: 'M3 10h0M7.7 10h0M12.3 10h0M17 10h0', width: 2.4 }],
  ]),
  row('roughness', t('Look'), [
    [0, t('Clean'), { path: 'M3 14L17 6' }],
    [1, t('Hand-drawn'), { path: 'M3 14q4-7 7-4t7-4' }],
    [2, t('Sketchy'), { path: 'M2 13q6-9 7-5t9-3M3 16q5-3 8-4t6-5', width: 1.2 }],
  ]),
  row('rounding', t('Corners'), [
    [0, t('Sharp'), { path: 'M4 16V4h12' }],
    [12, t('Rounded'), { path: 'M4 16V9q0-5 5-5h7' }],
    [32, t('Very rounded'), { path: 'M4 16A12 12 0 0 1 16 4' }],
  ]),
  row('route', t('Route'), [
    ['straight', t('Straight'), { path: 'M4 16L16 4' }],
    ['curved', t('Curved'), { path: 'M3 16C14 16 6 4 17 4' }],
    ['elbow', t('Elbowed'), { path: 'M3 16h7V4h7' }],
  ]),
  row('font', t('Font'), [
    ['sans', t('Plain'), { text: 'Aa', font: fontFamily('sans') }],
    ['hand', t('Handwritten'), { text: 'Aa', font: fontFamily('hand') }],
    ['serif', t('Serif'), { text: 'Aa', font: fontFamily('serif') }],
    ['mono', t('Code'), { text: 'Aa', font: fontFamily('mono') }],
  ]),
  row('fontSize', t('Size'), [16, 20, 24, 36, 56].map((size) => [size, t('Size {size}', { size }), { text: `${size}` }])),
  row('align', t('Align'), [
    ['start', t('Left'), { path: 'M3 5h14M3 10h8M3 15h11' }],
    ['center', t('Centre'), { path: 'M3 5h14M6 10h8M4.5 15h11' }],
    ['end', t('Right'), { path: 'M3 5h14M9 10h8M6 15h11' }],
  ]),
  row('verticalAlign', t('Position'), [
    ['start', t('Top'), { path: 'M3 3h14v14H3zM7 6.5h6', width: 1.3 }],
    ['center', t('Middle'), { path: 'M3 3h14v14H3zM7 10h6', width: 1.3 }],
    ['end', t('Bottom'), { path: 'M3 3h14v14H3zM7 13.5h6', width: 1.3 }],
  ]),
]
