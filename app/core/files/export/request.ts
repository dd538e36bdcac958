import type { Theme } from '../../board/palette'
import type { Shape } from '../../board/shape'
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

/** How PNG, SVG and PDF look. */
export interface ExportLook {
  /** A PNG's pixels per board unit. */
  readonly scale: number
  readonly transparent: boolean
  readonly theme: Theme
}

export const DEFAULT_LOOK: ExportLook = { scale: 2, transparent: false, theme: 'light' }

/** The part of a board that goes out. */
export interface Excerpt {
  readonly title: string
  /** Back to front. */
  readonly shapes: readonly Shape[]
  /** Present when the picture is to be cut to one frame. */
  readonly frame?: Shape
}

/** An excerpt with its pictures at hand, each with its media type. */
export interface Contents extends Excerpt {
  readonly pictures: Drawing['pictures']
}
