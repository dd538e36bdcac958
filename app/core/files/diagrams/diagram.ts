import { readRecord, recordOf } from '../../board/document/record'
import { boxOf, expand, type Box } from '../../board/geometry/bounds'
import { subtract, type Point } from '../../board/geometry/point'
import { newId } from '../../board/new-id'
import { safeLink } from '../../board/link'
import { CENTER, placeLine, pointAt, type TurnedBox } from '../../board/placement'
import { LIMITS, type Binding } from '../../board/shape'
import { extentOfShapes, type Drawing, type FileShape } from '../drawing'
import { FILE_LIMITS } from '../limits'
import { tally, type Notices } from '../notices'
import { Refusal } from '../refusal'
import { inRows } from '../rows'

const PAGE_MARGIN = 60
const PAGE_GAP = 120

/** One end of a line: where it is, and what it is tied to. */
export interface End {
  readonly point: Point
  readonly binding: Binding | null
}

export type Target = Partial<TurnedBox> & { readonly id: string }

export const freeEnd = (point: Point): End => ({ point, binding: null })

export function tiedEnd(
  { id, x = 0, y = 0, width = 0, height = 0, angle = 0 }: Target,
  anchor = CENTER,
  exact = false,
): End {
  return { point: pointAt({ x, y, width, height, angle }, anchor), binding: { shape: id, anchor, exact } }
}

/** The placement and ties of a line. */
export function between(
  start: End,
  bends: readonly Point[],
  end: End,
): Box & Pick<FileShape, 'points' | 'start' | 'end'> {
  return { ...placeLine([start.point, ...bends, end.point]), start: start.binding, end: end.binding }
}

interface Page {
  readonly name: string
  readonly shapes: FileShape[]
}

/** Gathers what an importer finds in another program's diagram, page by page. */
export class Diagram {
  readonly notices: Notices = {}
  private readonly pictures = new Map<string, Blob>()
  private readonly pages: Page[] = []
  private count = 0

  startPage(name: string): void {
    this.pages.push({ name, shapes: [] })
  }

  /** Adds a shape in front of the others, unless it has no sound place. */
  add(shape: FileShape): void {
    if (++this.count > FILE_LIMITS.shapes) throw new Refusal('shapes')
    if ((shape.text?.length ?? 0) > LIMITS.textLength) throw new Refusal('text')
    const { x = 0, y = 0, width = 0, height = 0 } = shape
    // Half the limit leaves room for moving pages apart.
    const isNear = [x, y, width, height].every((length) => Math.abs(length) < LIMITS.coordinate / 2)
    if ((shape.points?.length ?? 0) > LIMITS.linePoints) tally(this.notices, 'points')
    else if (!isNear) tally(this.notices, 'coordinates')
    else if (!readRecord(shape.id, recordOf(shape))) tally(this.notices, 'unreadable')
    else this.pages.at(-1)?.shapes.push({ ...shape, groups: shape.groups?.slice(-LIMITS.groupDepth) })
  }

  /** The field that shows a picture. Its size in pixels is found when the picture is checked. */
  picture(content: Blob | null): Pick<FileShape, 'type' | 'image'> {
    const blob = newId()
    if (content) this.pictures.set(blob, content)
    return { type: 'image', image: { blob, width: 1, height: 1 } }
  }

  link(address = ''): string | null {
    const link = safeLink(address)
    if (address && !link) tally(this.notices, 'link')
    return link
  }

  /** Several pages become a frame each, side by side. */
  finish(title = ''): Drawing {
    const pages = this.pages.flatMap((page) => {
      const extent = extentOfShapes(page.shapes)
      return extent ? { ...page, ...boxOf(expand(extent, PAGE_MARGIN)) } : []
    })
    const { notices, pictures } = this
    if (pages.length === 0 && notices.coordinates) throw new Refusal('coordinates')
    if (pages.length === 0 && notices.unreadable) throw new Refusal('damaged')
    const framed = (): FileShape[] =>
      inRows(pages, PAGE_GAP).flatMap(({ item, at }) => {
        const { name: text, width, height, shapes } = item
        const [id, shift] = [newId(), subtract(at, item)]
        const moved = shapes.map(({ x = 0, y = 0, frame, ...shape }) => ({
          ...{ ...shape, x: x + shift.x, y: y + shift.y },
          frame: frame ?? id,
        }))
        return [{ id, type: 'frame', ...at, width, height, text }, ...moved]
      })
    const shapes = pages.length > 1 ? framed() : (pages[0]?.shapes ?? [])
    return { source: 'foreign', title, shapes, pictures, notices }
  }
}
