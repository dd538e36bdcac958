import * as v from 'valibot'
import { copiesOf } from '../../board/copies'
import { newId } from '../../board/new-id'
import { boxOf, expand, heightOf, widthOf } from '../../board/geometry/bounds'
import { subtract } from '../../board/geometry/point'
import { readableOn } from '../../board/palette'
import { LIMITS } from '../../board/shape'
import { blobOfDataUrl } from '../byte-string'
import { colorFrom } from '../colors'
import { extentOfShapes, type Drawing, type FileShape } from '../drawing'
import { inRows } from '../rows'
import { FILE_LIMITS } from '../limits'
import { tally, type Notices } from '../notices'
import { Refusal } from '../refusal'
import { readElements } from './read-elements'

const ITEM_GAP = 80
const ITEM_NAME_SIZE = 16
const BACKDROP_MARGIN = 60

const Elements = v.array(v.unknown())
const Scene = v.object({
  type: v.picklist(['excalidraw', 'excalidraw/clipboard', 'excalidraw-api/clipboard', 'excalidrawlib']),
  elements: v.nullish(Elements, []),
  library: v.nullish(v.array(v.unknown()), []),
  libraryItems: v.nullish(v.array(v.unknown()), []),
  appState: v.fallback(v.object({ viewBackgroundColor: v.string() }), { viewBackgroundColor: '' }),
  files: v.fallback(v.record(v.string(), v.fallback(v.object({ dataURL: v.string() }), { dataURL: '' })), {}),
})
const LibraryItem = v.union([
  v.pipe(
    Elements,
    v.transform((elements) => ({ elements, name: '' })),
  ),
  v.object({ elements: Elements, name: v.fallback(v.string(), '') }),
])

/** Lays a library's items out side by side, each as a group under its name. */
function readLibrary(items: readonly v.InferOutput<typeof LibraryItem>[], notices: Notices): FileShape[] {
  const drawn = items.flatMap(({ elements, name }) => {
    const shapes = readElements(elements, notices)
    const extent = extentOfShapes(shapes)
    return extent ? { shapes, name, ...boxOf(extent) } : []
  })
  return inRows(drawn, ITEM_GAP).flatMap(({ item, at }) => {
    const group = item.shapes.length > 1 ? [newId()] : []
    const shapes: FileShape[] = copiesOf(item.shapes, subtract(at, item)).map((shape) => ({
      ...shape,
      groups: [...(shape.groups ?? []), ...group].slice(-LIMITS.groupDepth),
    }))
    if (!item.name) return shapes
    const name = { text: item.name, fontSize: ITEM_NAME_SIZE, stroke: 'grey', align: 'start' } as const
    return [{ id: newId(), type: 'text', x: at.x, y: at.y - 2 * ITEM_NAME_SIZE, ...name }, ...shapes]
  })
}

/** A board has no background colour. A dark one becomes a shape, or the pale ink on it would vanish. */
function withBackground(shapes: FileShape[], css: string, notices: Notices): FileShape[] {
  const fill = colorFrom(css)
  const extent = extentOfShapes(shapes)
  if (!extent || fill === 'none' || fill === '#ffffff') return shapes
  if (readableOn(fill) !== '#ffffff') {
    tally(notices, 'background')
    return shapes
  }
  const box = boxOf(expand(extent, BACKDROP_MARGIN + (widthOf(extent) + heightOf(extent)) / 100))
  return [{ id: newId(), type: 'rectangle', ...box, fill, stroke: 'none', locked: true }, ...shapes]
}

type Scene = v.InferOutput<typeof Scene>

function picturesOf(shapes: readonly FileShape[], files: Scene['files']): Map<string, Blob> {
  const pictures = new Map<string, Blob>()
  for (const name of new Set(shapes.flatMap(({ image }) => image?.blob ?? []))) {
    const content = blobOfDataUrl(files[name]?.dataURL ?? '')
    if (content) pictures.set(name, content)
  }
  return pictures
}

function readScene(
  json: unknown,
): Pick<Scene, 'elements' | 'appState' | 'files'> & { items: v.InferOutput<typeof LibraryItem>[] } {
  if (!v.is(v.pick(Scene, ['type']), json)) throw new Refusal('kind')
  const { elements, library, libraryItems, appState, files } = v.parse(Scene, json)
  const items = [...library, ...libraryItems].map((item) => v.parse(LibraryItem, item))
  const count = items.reduce((sum, item) => sum + item.elements.length, elements.length)
  if (count > FILE_LIMITS.shapes) throw new Refusal('shapes')
  return { elements, items, appState, files }
}

/** Reads a scene, a library or copied elements. */
export function readExcalidraw(json: unknown): Drawing {
  const { elements, items, appState, files } = readScene(json)
  const notices: Notices = {}
  const drawn = items.length > 0 ? readLibrary(items, notices) : readElements(elements, notices)
  if (drawn.length === 0 && notices.coordinates) throw new Refusal('coordinates')
  if (drawn.length === 0 && notices.points) throw new Refusal('points')
  if (drawn.length === 0 && notices.unreadable) throw new Refusal('damaged')
  const shapes = withBackground(drawn, appState.viewBackgroundColor, notices)

  return { source: 'foreign', title: '', shapes, pictures: picturesOf(shapes, files), notices }
}

/** A library's items, each as a drawing with its name as the title, and with the JSON that it was made of. */
export function readExcalidrawItems(json: unknown): { drawing: Drawing; source: string }[] {
  const { items, files } = readScene(json)
  return items.map(({ elements, name }) => {
    const notices: Notices = {}
    const shapes = readElements(elements, notices)
    const drawing: Drawing = {
      source: 'foreign',
      title: name,
      shapes,
      pictures: picturesOf(shapes, files),
      notices,
    }
    return { drawing, source: JSON.stringify(elements) }
  })
}
