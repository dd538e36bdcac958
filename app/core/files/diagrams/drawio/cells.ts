import { Parser } from 'htmlparser2'
import type { Box } from '../../../board/geometry/bounds'
import type { Point } from '../../../board/geometry/point'
import { FILE_LIMITS } from '../../limits'
import { Refusal } from '../../refusal'
import { Style } from './style'

type Attributes = Readonly<Record<string, string | undefined>>

/** A layer, a vertex or an edge. Its coordinates start at its parent's corner. */
export interface Cell {
  readonly attributes: Attributes
  readonly style: Style
  box: Box
  /** Its corner is in shares of its parent's size or, on an edge, along that. */
  isRelative: boolean
  /** Its `sourcePoint`, `targetPoint` and `offset`. */
  readonly named: Map<string, Point>
  readonly bends: Point[]
}

export interface Page {
  readonly name: string
  readonly cells: Cell[]
  /** All of a page that was saved compressed. */
  packed: string
}

const lengthOf = (value?: string): number => Number(value) || 0
const pointOf = ({ x, y }: Attributes): Point => ({ x: lengthOf(x), y: lengthOf(y) })

/** The pages of an `mxfile`, or the one page that a bare `mxGraphModel` is. */
export function readPages(xml: string): Page[] {
  const pages: Page[] = []
  const open: { name: string; attributes: Attributes }[] = []
  let count = 0

  function start(name: string, attributes: Attributes): void {
    const [parent, cell] = [open.at(-1), pages.at(-1)?.cells.at(-1)]
    if (name === 'diagram' || (name === 'mxGraphModel' && pages.length === 0))
      pages.push({ name: attributes.name ?? '', cells: [], packed: '' })
    else if (name === 'mxCell') {
      if (++count > FILE_LIMITS.shapes) throw new Refusal('shapes')
      // A cell with data of its own is wrapped in an element that has its id and label.
      const wrapper = parent?.name === 'root' ? undefined : parent?.attributes
      pages.at(-1)?.cells.push({
        attributes: { ...wrapper, ...attributes },
        style: new Style(attributes.style ?? ''),
        ...{ box: { x: 0, y: 0, width: 0, height: 0 }, isRelative: false, named: new Map(), bends: [] },
      })
    } else if (cell && name === 'mxGeometry' && parent?.name === 'mxCell') {
      const [width, height] = [Math.abs(lengthOf(attributes.width)), Math.abs(lengthOf(attributes.height))]
      cell.box = { ...pointOf(attributes), width, height }
      cell.isRelative = attributes.relative === '1'
    } else if (cell && name === 'mxPoint') {
      if (parent?.name === 'Array') cell.bends.push(pointOf(attributes))
      else cell.named.set(attributes.as ?? '', pointOf(attributes))
    }
  }

  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        start(name, attributes)
        if (open.push({ name, attributes }) > FILE_LIMITS.jsonDepth) throw new Refusal('depth')
      },
      onclosetag(_, isImplied) {
        const isEmptyElement = xml[parser.endIndex - 1] === '/'
        if (isImplied && !isEmptyElement) throw new Refusal('damaged')
        open.pop()
      },
      ontext(text) {
        const page = pages.at(-1)
        if (page && open.at(-1)?.name === 'diagram') page.packed += text.trim()
      },
    },
    { xmlMode: true },
  )
  parser.write(xml)
  if (open.length > 0 || pages.length === 0) throw new Refusal('truncated')
  return pages
}
