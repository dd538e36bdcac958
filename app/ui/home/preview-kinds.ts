import type { News } from '../../core/changes/news'
import type { Preview } from '../../core/storage/library/previews'

export interface Thumbnail extends Preview {
  readonly png: ArrayBuffer
}

/** A board's words and news. The first three have one line for each text or comment, since strings load faster than lists. */
export interface Summary extends Preview {
  /** Where the line is on the board, as JSON. */
  readonly places: string
  readonly texts: string
  /** The texts as search compares them. */
  readonly folded: string
  readonly news: News
  /** The person's name, and what they had seen, when the news was worked out. */
  readonly reader: string
}

/** Each by the name that it is stored under. */
export interface Previews {
  readonly light: Thumbnail
  readonly dark: Thumbnail
  readonly summary: Summary
}
