import { accessFrom, type Access } from '../core/access/keys'
import { readFragment } from '../core/access/link'
import { BoardError } from './board-error'

/** Node's own error for a bad URL would repeat it, keys and all. */
export function urlOf(link: string): URL {
  const url = URL.canParse(link) ? new URL(link) : undefined
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') throw new BoardError('bad-link')
  return url
}

/** The keys in a link to a board or a team. */
export function accessIn(link: string): Access {
  const fragment = urlOf(link).hash.slice(1)
  if (!fragment) throw new BoardError('bad-link')
  try {
    return accessFrom(readFragment(fragment))
  } catch (error) {
    throw new BoardError('bad-link', (error as Error).message)
  }
}
