import type { Theme } from '../../board/palette'
import type { Shape } from '../../board/shape'
import type { Round } from '../../board/voting/rounds'
import { language } from '../../language/translate'
import type { Drawing } from '../drawing'

/** Each format's file name extension, and its media type. */
export const FORMATS = {
  png: { extension: 'png', type: 'image/png' },
  svg: { extension: 'svg', type: 'image/svg+xml' },
  pdf: { extension: 'pdf', type: 'application/pdf' },
  meshboard: { extension: 'meshboard', type: 'application/vnd.meshboard+zip' },
  excalidraw: { extension: 'excalidraw', type: 'application/vnd.excalidraw+json' },
  markdown: { extension: 'md', type: 'text/markdown' },
  csv: { extension: 'csv', type: 'text/csv' },
} as const

export type Format = keyof typeof FORMATS

export const SEPARATORS = [',', ';'] as const
export type Separator = (typeof SEPARATORS)[number]

/** Excel expects semicolons where numbers have a decimal comma, and in Switzerland. */
export function regionalSeparator(): Separator {
  return (1.5).toLocaleString(language()).includes(',') || /-(CH|LI)\b/.test(language()) ? ';' : ','
}

/** How a file looks, in the formats that give a choice. */
export interface ExportLook {
  /** A PNG's pixels per board unit. */
  readonly scale: number
  readonly transparent: boolean
  readonly theme: Theme
  /** A PNG or an SVG carries its shapes, and opens as those when it is imported. */
  readonly editable?: boolean
  /** Between a CSV file's cells. By default, that of the person's region. */
  readonly separator?: Separator
}

export const DEFAULT_LOOK: ExportLook = { scale: 2, transparent: false, theme: 'light' }

/** The part of a board that goes out. */
export interface Excerpt {
  readonly title: string
  /** Back to front. */
  readonly shapes: readonly Shape[]
  /** Present when the picture is to be cut to one frame. */
  readonly frame?: Shape
  /** Its votes and polls, oldest first. */
  readonly rounds?: readonly Round[]
}

/** An excerpt with its pictures at hand, each with its media type. */
export interface Contents extends Excerpt {
  readonly pictures: Drawing['pictures']
  /** The hashes of those on which ink must be pale. */
  readonly darkPictures?: ReadonlySet<string>
}
