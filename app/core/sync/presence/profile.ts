import * as v from 'valibot'
import { isColor } from '../../board/palette'

export const MAX_NAME_LENGTH = 40

/** How others see a person. */
export const Profile = v.object({
  name: v.pipe(v.string(), v.maxLength(MAX_NAME_LENGTH)),
  color: v.custom<string>(isColor),
})
export type Profile = v.InferOutput<typeof Profile>
