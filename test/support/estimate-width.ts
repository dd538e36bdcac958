import type { MeasureText } from '../../app/core/board/text/fonts'

const AVERAGE_EMS = 0.55
/** From here on, most characters are Chinese, Japanese, Korean or emoji, and are about square. */
const FIRST_WIDE = 0x2e80

/** A measure that costs nothing, for tests and benchmarks that are not about text. */
export const estimateWidth: MeasureText = (text) => {
  let ems = 0
  for (const character of text) ems += character.charCodeAt(0) >= FIRST_WIDE ? 1 : AVERAGE_EMS
  return ems
}
