import type { Box } from '../../../board/geometry/bounds'
import { add, ORIGIN } from '../../../board/geometry/point'
import { newId } from '../../../board/new-id'
import { LIMITS } from '../../../board/shape'
import type { Drawing, FileShape } from '../../drawing'
import type { FileKind } from '../../file-kind'
import { FILE_LIMITS } from '../../limits'
import { tally } from '../../notices'
import { Refusal } from '../../refusal'
import { Diagram } from '../diagram'
import { readPages, type Cell } from './cells'
import { shapesOfEdge, type Terminal } from './edges'
import { labelOf } from './labels'
import { unpackPage, xmlIn } from './source'
import { frameFrom, isLane, isList, listFrom, shapesFrom } from './vertices'

/** What a cell gets from those that hold it. */
interface Within {
  readonly box: Box
  readonly frame?: string
  readonly groups: readonly string[]
  readonly depth: number
}

function boxOnPage({ box, isRelative, named }: Cell, outer: Box): Box {
  const corner = isRelative
    ? add({ x: box.x * outer.width, y: box.y * outer.height }, named.get('offset') ?? ORIGIN)
    : box
  return { ...box, ...add(corner, outer) }
}

const isContainer = (cell: Cell): boolean =>
  isLane(cell) ||
  (cell.style.isOn('container') && !/^(umlLifeline|group|table|tableRow)$/.test(cell.style.shape))

function readCells(cells: readonly Cell[], diagram: Diagram): void {
  const ids = new Set(cells.map(({ attributes }) => attributes.id))
  const children = new Map<string | undefined, Cell[]>()
  for (const cell of cells) {
    const parent = ids.has(cell.attributes.parent) ? cell.attributes.parent : undefined
    if (!children.get(parent)?.push(cell)) children.set(parent, [cell])
  }
  const terminals = new Map<string | undefined, Terminal>()
  /** In drawing order. Edges are worked out last, since they may come before their vertices. */
  const drawn: (() => void)[] = []

  /** Each list is given once, so that two cells with one id cannot multiply what they hold. */
  function takeChildren(id: string | undefined): Cell[] {
    const own = children.get(id) ?? []
    children.delete(id)
    return own
  }

  function visit(cell: Cell, within: Within): void {
    if (within.depth > LIMITS.containerDepth) throw new Refusal('depth')
    const { id = '', edge, vertex, source, target, visible, collapsed } = cell.attributes
    const own = takeChildren(id)
    const draw = (shapes: () => readonly FileShape[]): void =>
      void drawn.push(() => {
        for (const { frame = within.frame, groups = [], ...shape } of shapes())
          diagram.add({ ...shape, frame, groups: [...groups, ...within.groups] })
      })
    if (visible === '0' && (edge || vertex || own.length > 0)) tally(diagram.notices, 'hidden')
    if (edge)
      return draw(() =>
        shapesOfEdge(
          cell,
          within.box,
          [source, target].map((end) => terminals.get(end)),
          own,
        ),
      )
    const box = vertex ? boxOnPage(cell, within.box) : within.box
    let inner = { ...within, box, depth: within.depth + 1 }
    let shapes: FileShape[] = []
    if (isList(cell, own)) {
      shapes = [listFrom(cell, box, own)]
      for (const row of own.splice(0))
        terminals.set(row.attributes.id ?? '', {
          box: boxOnPage(row, box),
          style: row.style,
          shape: shapes[0],
        })
    } else if (vertex && isContainer(cell) && collapsed !== '1') {
      shapes = frameFrom(cell, box)
      inner = { ...inner, frame: shapes[0]?.id }
    } else if (vertex) {
      const isBare = cell.style.shape === 'group' && !labelOf(cell).text
      shapes = isBare ? [] : shapesFrom(cell, box, diagram)
      if (own.some(({ attributes }) => attributes.vertex)) {
        inner = { ...inner, groups: [newId(), ...within.groups] }
        shapes = shapes.map((shape) => ({
          ...shape,
          groups: [...(shape.groups ?? []), ...inner.groups.slice(0, 1)],
        }))
      }
    }
    if (vertex) terminals.set(id, { box, style: cell.style, shape: shapes[0] })
    draw(() => shapes)
    for (const child of own) visit(child, inner)
  }

  const page = { box: { x: 0, y: 0, width: 0, height: 0 }, groups: [], depth: 0 }
  for (const cell of takeChildren(undefined)) visit(cell, page)
  // Those that are left hold each other, or hang on a label.
  for (const id of children.keys()) for (const cell of takeChildren(id)) visit(cell, page)
  for (const draw of drawn) draw()
}

/** Reads a draw.io diagram, plain, compressed or inside a picture. */
export async function readDrawio(file: Blob, kind: FileKind): Promise<Drawing> {
  const diagram = new Diagram()
  let room = FILE_LIMITS.textBytes
  for (const { name, cells, packed } of readPages(await xmlIn(file, kind))) {
    const unpacked = packed && (await unpackPage(packed))
    if ((room -= unpacked.length) < 0) throw new Refusal('unpacked')
    diagram.startPage(name)
    readCells(unpacked ? readPages(unpacked).flatMap((page) => page.cells) : cells, diagram)
  }
  return diagram.finish()
}
