import { readRecord } from '../../board/document/record'
import { add } from '../../board/geometry/point'
import { isFrame, kindOf } from '../../board/kinds'
import { placeLine, pointAt } from '../../board/placement'
import type { Shape } from '../../board/shape'
import { dataUrlOf } from '../byte-string'
import type { Drawing } from '../drawing'
import { featuresOn } from '../export/features'
import { frameFinder } from '../export/nesting'
import { inSlices, partOf, type Job } from '../job'
import { jsonWithList } from '../json'
import { tally, type Notices } from '../notices'
import { UNSEEN_FEATURES } from './extras'
import { iconFileOf, iconPictureOf } from './icons'
import { elementsOf, isArrow, takesArrows, type Neighbours } from './write-elements'

function neighboursAmong(shapes: readonly Shape[], notices: Notices): Neighbours {
  const byId = new Map(shapes.map((shape) => [shape.id, shape]))
  const bindable = new Set(shapes.filter(takesArrows).map(({ id }) => id))
  const arrows = new Map<string, string[]>()
  for (const { id, start, end } of shapes.filter(isArrow)) {
    const targets = new Set([start, end].flatMap((tie) => (tie && byId.has(tie.shape) ? tie.shape : [])))
    if ([...targets].some((target) => !bindable.has(target))) tally(notices, 'untied')
    for (const target of targets)
      if (bindable.has(target) && !arrows.get(target)?.push(id)) arrows.set(target, [id])
  }
  function groupsOf(shape: Shape): readonly string[] {
    const table = shape.slot ? byId.get(shape.frame ?? '') : shape
    return table && kindOf(table).hasRows ? [`${table.id}-table`, ...table.groups] : shape.groups
  }
  return {
    frameAround: frameFinder(shapes),
    groupsOf,
    canBindTo: (id) => bindable.has(id),
    arrowsAt: (id) => arrows.get(id) ?? [],
  }
}

/** Adds a headless arrow for the line of each topic, so that the branches follow when a topic is moved there. */
function withBranchLines(shapes: readonly Shape[]): Shape[] {
  const ids = new Set(shapes.map(({ id }) => id))
  return shapes.flatMap((shape) => {
    const { stem, colour } = shape.laid ?? {}
    if (!stem || !ids.has(shape.frame ?? '')) return shape
    const side = stem.x > 0 ? 1 : 0
    const tie = (id: string | null, x: number): object => ({ shape: id, anchor: { x, y: 0.5 }, exact: true })
    const line = readRecord(`${shape.id}-line`, {
      type: 'arrow',
      ...placeLine([add(shape, stem), pointAt(shape, { x: side, y: 0.5 })]),
      frame: shape.frame,
      stroke: colour,
      start: tie(shape.frame, 1 - side),
      end: tie(shape.id, side),
    })
    return line ? [shape, line] : shape
  })
}

interface Contents {
  readonly shapes: readonly Shape[]
  readonly pictures: Drawing['pictures']
}

/** The pictures of a file. Excalidraw has no curves of the kind that icons need, so each of those is one too. */
async function filesOf({ shapes, pictures }: Contents, job: Job): Promise<Record<string, unknown>> {
  const files: Record<string, unknown> = {}
  const icons = shapes.flatMap((shape) =>
    shape.icon ? [[iconFileOf(shape), iconPictureOf(shape)] as const] : [],
  )
  await inSlices([...pictures, ...icons], job, async ([id, picture]) => {
    files[id] = { id, mimeType: picture.type, dataURL: await dataUrlOf(picture), created: 1 }
  })
  return files
}

function sceneOf(all: readonly Shape[], notices: Notices): { stacked: Shape[]; neighbours: Neighbours } {
  const unseen = featuresOn(all, UNSEEN_FEATURES)
  if (unseen.length > 0) notices.unseen = unseen
  const shapes = withBranchLines(all.filter(({ laid }) => !laid?.isHidden))
  // Excalidraw keeps a frame above its content.
  const stacked = shapes.toSorted((a, b) => Number(isFrame(a)) - Number(isFrame(b)))
  return { stacked, neighbours: neighboursAmong(shapes, notices) }
}

export async function writeExcalidraw(contents: Contents, job: Job, notices: Notices = {}): Promise<Blob> {
  const files = await filesOf(contents, partOf(job, 0, 0.2))
  const { stacked, neighbours } = sceneOf(contents.shapes, notices)
  const entriesOf = (shape: Shape): string[] =>
    elementsOf(shape, neighbours).map((element) => JSON.stringify(element))
  const appState = { viewBackgroundColor: '#ffffff' }
  const header = { type: 'excalidraw', version: 2, source: 'meshboard', appState, files }
  return jsonWithList(header, { name: 'elements', items: stacked, entriesOf }, partOf(job, 0.2, 1))
}

export interface NamedContents extends Contents {
  readonly id: string
  readonly name: string
  readonly savedAt: number
}

/** An `.excalidrawlib`. That format has no place for pictures, so they go where a scene has them. */
export async function writeExcalidrawLibrary(
  items: readonly NamedContents[],
  job: Job,
  notices: Notices = {},
): Promise<Blob> {
  const all = {
    shapes: items.flatMap(({ shapes }) => shapes),
    pictures: new Map(items.flatMap(({ pictures }) => [...pictures])),
  }
  const header = {
    type: 'excalidrawlib',
    version: 2,
    source: 'meshboard',
    files: await filesOf(all, partOf(job, 0, 0.2)),
  }
  function entriesOf({ id, name, savedAt, shapes }: NamedContents): string[] {
    const { stacked, neighbours } = sceneOf(shapes, notices)
    const elements = stacked.flatMap((shape) => elementsOf(shape, neighbours))
    return [JSON.stringify({ id, name, status: 'unpublished', created: savedAt, elements })]
  }
  return jsonWithList(header, { name: 'libraryItems', items, entriesOf }, partOf(job, 0.2, 1))
}
