import type { Shape } from '../../board/shape'
import { dataUrlOf } from '../byte-string'
import type { Drawing } from '../drawing'
import { inSlices, partOf, type Job } from '../job'
import { jsonWithList } from '../json'
import { elementsOf, isArrow, type Neighbours } from './write-elements'

function neighboursAmong(shapes: readonly Shape[]): Neighbours {
  const types = new Map(shapes.map(({ id, type }) => [id, type]))
  // A triangle goes out as a line, and Excalidraw binds nothing to lines.
  const canBindTo = (id: string): boolean => types.has(id) && types.get(id) !== 'triangle'
  const arrows = new Map<string, string[]>()
  for (const { id, start, end } of shapes.filter(isArrow)) {
    for (const target of new Set([start?.shape, end?.shape])) {
      if (target === undefined || !canBindTo(target)) continue
      if (!arrows.has(target)) arrows.set(target, [])
      arrows.get(target)?.push(id)
    }
  }
  return { has: (id) => types.has(id), canBindTo, arrowsAt: (id) => arrows.get(id) ?? [] }
}

export async function writeExcalidraw(
  { shapes, pictures }: { shapes: readonly Shape[]; pictures: Drawing['pictures'] },
  job: Job,
): Promise<Blob> {
  const files: Record<string, unknown> = {}
  await inSlices([...pictures], partOf(job, 0, 0.2), async ([id, picture]) => {
    files[id] = { id, mimeType: picture.type, dataURL: await dataUrlOf(picture), created: 1 }
  })
  const neighbours = neighboursAmong(shapes)
  // Excalidraw keeps a frame above its content.
  const stacked = shapes.toSorted((a, b) => Number(a.type === 'frame') - Number(b.type === 'frame'))
  const entriesOf = (shape: Shape): string[] =>
    elementsOf(shape, neighbours).map((element) => JSON.stringify(element))
  const appState = { viewBackgroundColor: '#ffffff' }
  const header = { type: 'excalidraw', version: 2, source: 'meshboard', appState, files }
  return jsonWithList(header, { name: 'elements', items: stacked, entriesOf }, partOf(job, 0.2, 1))
}
