import { unionOf, type Bounds } from '../board/geometry/bounds'
import { extentOf } from '../board/placement'
import type { ShapeInput } from '../board/shape'
import type { CarriedRound } from '../board/voting/carried'
import type { Notices } from './notices'

export type FileShape = ShapeInput & {
  readonly id: string
  /** An arrow's label with the line breaks that another program's wrapping gave it. */
  readonly wrappedText?: string
  /** Its program never makes it larger for its text. Ours would, and it would cover its neighbours. */
  readonly keepsSize?: boolean
}

/** What a file holds, not yet on any board. */
export interface Drawing {
  /** A `picture` carried its shapes. A `foreign` drawing was laid out by another program, in its fonts. `loose` content has no layout to keep. */
  readonly source: 'meshboard' | 'picture' | 'foreign' | 'loose'
  readonly title: string
  /** Back to front. */
  readonly shapes: readonly FileShape[]
  /** By the name that the shapes' `image.blob` has within the file. */
  readonly pictures: ReadonlyMap<string, Blob>
  readonly notices: Notices
  /** The votes and polls of a board file, oldest first. */
  readonly rounds?: readonly CarriedRound[]
  /** It was made of a spreadsheet's cells, which can be a table or notes. */
  readonly isCells?: true
}

export function looseDrawing(
  shapes: readonly FileShape[],
  pictures: Drawing['pictures'] = new Map(),
): Drawing {
  return { source: 'loose', title: '', shapes, pictures, notices: {} }
}

/** Where a board's pictures are kept, by hash. */
export interface Pictures {
  put(picture: Blob): Promise<string>
  /** Gives nothing for a picture that has not reached this device. */
  get(hash: string): Promise<Blob | undefined>
}

/** A box that marks the place of something that cannot be shown. */
export const STAND_IN_STYLE = { type: 'rectangle', stroke: 'grey', dash: 'dashed', fontSize: 14 } as const

export function extentOfShapes(shapes: readonly ShapeInput[]): Bounds | null {
  return unionOf(
    shapes.map(({ x = 0, y = 0, width = 0, height = 0, angle = 0 }) =>
      extentOf({ x, y, width, height, angle }),
    ),
  )
}
