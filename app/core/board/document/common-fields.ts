import { safeLink } from '../link'
import { isColor } from '../palette'
import { LIMITS, type CommonFields } from '../shape'
import {
  ALIGNMENTS,
  DASHES,
  DEFAULT_STYLE,
  FILL_STYLES,
  FONTS,
  HEADS,
  ROUTES,
  STYLE_KEYS,
  type Style,
  type StyleKey,
} from '../style'
import {
  between,
  compact,
  isBoolean,
  isId,
  listOf,
  oneOf,
  orNull,
  placed,
  recordWith,
  separate,
  stretched,
  stringUpTo,
  type Check,
  type Field,
  type Fields,
} from './field'
import { isRuns } from './formatting'
import { isOrderKey } from './order'
import { isComment } from './threads'

const STYLE_CHECKS: Readonly<Record<StyleKey, Check>> = {
  stroke: isColor,
  fill: isColor,
  textColor: isColor,
  fillStyle: oneOf(FILL_STYLES),
  strokeWidth: between(0.01, LIMITS.strokeWidth),
  dash: oneOf(DASHES),
  opacity: between(0, 1),
  rounding: between(0, LIMITS.coordinate),
  roughness: between(0, 3),
  fixedWidth: isBoolean,
  font: oneOf(FONTS),
  fontSize: between(0.1, LIMITS.fontSize),
  lineHeight: between(0.5, 5),
  align: oneOf(ALIGNMENTS),
  verticalAlign: oneOf(ALIGNMENTS),
  route: oneOf(ROUTES),
  startHead: oneOf(HEADS),
  endHead: oneOf(HEADS),
}

const STYLE_FIELDS = Object.fromEntries(
  STYLE_KEYS.map((key) => [key, separate(STYLE_CHECKS[key], DEFAULT_STYLE[key])]),
) as Fields<Style>

const length = (min: number, max: number): Field<number> => ({
  ...stretched(min, max, compact),
  fallback: 0,
  storage: 'placement',
})
const content = <Value>(check: Check, fallback: Value): Field<Value> => ({
  check,
  fallback,
  storage: 'content',
})

const isLetterRange = recordWith({
  client: Number.isSafeInteger,
  clock: Number.isSafeInteger,
  length: (value) => Number.isInteger(value) && between(1, LIMITS.textLength)(value),
})

/** The fields that shapes of every kind have. */
export const COMMON_FIELDS: Fields<CommonFields> = {
  type: { check: isId, fallback: '', storage: 'fixed', isRequired: true },
  x: length(-LIMITS.coordinate, LIMITS.coordinate),
  y: length(-LIMITS.coordinate, LIMITS.coordinate),
  width: length(0, 2 * LIMITS.coordinate),
  height: length(0, 2 * LIMITS.coordinate),
  angle: placed(between(-1000, 1000), 0),
  flipX: placed(isBoolean, false),
  flipY: placed(isBoolean, false),
  frame: placed(orNull(isId), null),
  ...STYLE_FIELDS,
  fontSize: { ...STYLE_FIELDS.fontSize, ...stretched(0.1, LIMITS.fontSize) },
  order: separate(isOrderKey, 'a0'),
  groups: separate(listOf(isId, 0, LIMITS.groupDepth), []),
  locked: separate(isBoolean, false),
  link: separate(
    orNull((value) => typeof value === 'string' && safeLink(value) !== null),
    null,
  ),
  seed: separate(between(0, 2 ** 32), 0),
  votes: separate(between(0, 1e6), 0),
  text: content(stringUpTo(LIMITS.textLength), ''),
  runs: content(orNull(isRuns), null),
  letters: content(orNull(listOf(isLetterRange, 0, LIMITS.textLength)), null),
  comments: content(listOf(isComment, 0, LIMITS.comments), []),
}
