import { isRecord } from '../../board/document/field'
import { carriedBy } from '../carried-shapes'
import { isDrawio } from '../diagrams/drawio/recognise'
import { isMermaidFile } from '../diagrams/mermaid/source'
import type { Drawing } from '../drawing'
import { sceneIn } from '../excalidraw/containers'
import { readExcalidraw } from '../excalidraw/read'
import { kindOfFile } from '../file-kind'
import { refusing, unfetched } from '../refusal'

/** The code for zip files is as large as all the rest. */
const readMeshboard = async (file: Blob): Promise<Drawing> =>
  (await import('../meshboard').catch(unfetched)).readMeshboard(file)

async function readJson(json: unknown): Promise<Drawing> {
  const { records, document, nodes, edges } = isRecord(json) ? json : {}
  if (Array.isArray(records))
    return (await import('../diagrams/tldraw/read').catch(unfetched)).readTldraw(records)
  if (isRecord(document) && document.pages)
    return (await import('../diagrams/tldraw/version-1').catch(unfetched)).readOldTldraw(document)
  if (Array.isArray(nodes ?? edges))
    return (await import('../diagrams/json-canvas').catch(unfetched)).readJsonCanvas(json)
  return readExcalidraw(json)
}

/** The shapes in a board file, or in another program's drawing. */
export function readDrawing(file: Blob): Promise<Drawing> {
  return refusing('damaged', async () => {
    const kind = await kindOfFile(file)
    if (kind === 'application/zip') return readMeshboard(file)
    if (kind === 'unknown' && (await isMermaidFile(file))) {
      const { readMermaid } = await import('../diagrams/mermaid/read').catch(unfetched)
      return readMermaid(file)
    }
    const carried = await carriedBy(file, kind)
    if (carried) return { ...(await readMeshboard(carried)), source: 'picture' }
    if (await isDrawio(file, kind))
      return (await import('../diagrams/drawio/read').catch(unfetched)).readDrawio(file, kind)
    return readJson(await sceneIn(file, kind))
  })
}
