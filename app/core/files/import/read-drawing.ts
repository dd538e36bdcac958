import { isRecord } from '../../board/document/field'
import { carriedBy } from '../carried-shapes'
import { isDrawio } from '../diagrams/drawio/source'
import type { Drawing } from '../drawing'
import { holdsScene, sceneIn } from '../excalidraw/containers'
import { readExcalidraw } from '../excalidraw/read'
import { kindOfFile, type FileKind } from '../file-kind'
import { readMeshboard } from '../meshboard'
import { refusing } from '../refusal'

/** Whether a file is only a picture, with no drawing inside it. */
export async function isPlainPicture(file: Blob, kind: FileKind): Promise<boolean> {
  if (!kind.startsWith('image/')) return false
  const carries =
    (await carriedBy(file, kind)) || (await holdsScene(file, kind)) || (await isDrawio(file, kind))
  return !carries
}

async function readJson(json: unknown): Promise<Drawing> {
  const { records, document, nodes, edges } = isRecord(json) ? json : {}
  if (Array.isArray(records)) return (await import('../diagrams/tldraw/read')).readTldraw(records)
  if (isRecord(document) && document.pages)
    return (await import('../diagrams/tldraw/version-1')).readOldTldraw(document)
  if (Array.isArray(nodes ?? edges)) return (await import('../diagrams/json-canvas')).readJsonCanvas(json)
  return readExcalidraw(json)
}

/** The shapes in a board file, or in another program's drawing. */
export function readDrawing(file: Blob): Promise<Drawing> {
  return refusing('damaged', async () => {
    const kind = await kindOfFile(file)
    if (kind === 'application/zip') return readMeshboard(file)
    const carried = await carriedBy(file, kind)
    if (carried) return { ...(await readMeshboard(carried)), source: 'picture' }
    if (await isDrawio(file, kind)) return (await import('../diagrams/drawio/read')).readDrawio(file, kind)
    return readJson(await sceneIn(file, kind))
  })
}
