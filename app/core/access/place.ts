/** Where on a board a link opens. */
export interface Place {
  readonly shape: string
  readonly comment?: string
}

/** Chat programs leave punctuation at the end of a link out of it, or take a full stop in. So none is left bare. */
const escape = (id: string): string =>
  encodeURIComponent(id).replace(/[.!~*'()]|[-_]$/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)

/** Takes a whole link or only its fragment. The place follows the key, so the server sees neither. */
export function linkToPlace(link: string, { shape, comment }: Place): string {
  const board = link.replace(/(#[^/?]*).*/, '$1')
  return `${board}/${escape(shape)}${comment ? `/${escape(comment)}` : ''}`
}

/** Null for a link to a whole board, or one whose end cannot be read. */
export function placeIn(link: string): Place | null {
  const [, shape, comment] = /^[^#]*#[^/?]*\/([\w%-]+)(?:\/([\w%-]+))?/.exec(link) ?? []
  if (!shape) return null
  try {
    return { shape: decodeURIComponent(shape), ...(comment && { comment: decodeURIComponent(comment) }) }
  } catch {
    return null
  }
}
