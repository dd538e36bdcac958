import type { Drawing } from '../drawing'
import { sceneIn } from '../excalidraw/containers'
import { readExcalidraw } from '../excalidraw/read'
import { kindOfFile } from '../file-kind'
import { readMeshboard } from '../meshboard'
import { refusing } from '../refusal'

/** The shapes in a board file or in any form of Excalidraw scene. */
export function readDrawing(file: Blob): Promise<Drawing> {
  return refusing('damaged', async () => {
    const kind = await kindOfFile(file)
    return kind === 'application/zip' ? readMeshboard(file) : readExcalidraw(await sceneIn(file, kind))
  })
}
