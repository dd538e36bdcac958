import { base64 } from '@scure/base'
import { decodeAny } from 'lib0/buffer'
import { isRecord } from '../../core/board/document/field'
import { readRecord } from '../../core/board/document/record'
import type { Shape } from '../../core/board/shape'
import { t } from '../../core/language/translate'

/** What copied shapes start with, as text on the clipboard. */
export const PREFIX = 'meshboard/shapes;1;'

export const holdsShapes = (text: string): boolean => text.startsWith(PREFIX)

export function readShapes(text: string): Shape[] {
  try {
    const entries: unknown[] = decodeAny(base64.decode(text.slice(PREFIX.length).trim()))
    return entries.flatMap((entry) => (isRecord(entry) && readRecord(String(entry.id), entry.record)) || [])
  } catch (cause) {
    throw new Error(
      t('The copied shapes are cut short or damaged, so nothing was pasted. Copy them again.'),
      { cause },
    )
  }
}
