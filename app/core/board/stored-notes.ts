import * as v from 'valibot'
import { isColor } from './palette'
import type { PrivateNote } from './private-notes'

/** Private notes as a device stores them. */
export const StoredNotes: v.GenericSchema<unknown, readonly PrivateNote[]> = v.array(
  v.object({
    id: v.string(),
    round: v.string(),
    text: v.string(),
    fill: v.custom<string>(isColor),
    frame: v.nullable(v.string()),
    x: v.number(),
    y: v.number(),
    record: v.optional(v.unknown()),
  }),
)
