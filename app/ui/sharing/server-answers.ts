import { computed, type ReadableAtom } from 'nanostores'
import type { Sharing } from '../../core/sharing/sharing'

/** Whether the server answers, if only to say that it runs another version. */
export function serverAnswers({ status }: Pick<Sharing, 'status'>): ReadableAtom<boolean> {
  return computed(
    status,
    ({ connection }) =>
      connection.name === 'joined' || ('trouble' in connection && connection.trouble === 'version'),
  )
}
