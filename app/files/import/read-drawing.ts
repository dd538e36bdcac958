import type { Drawing } from '../drawing'
import { sceneIn } from '../excalidraw/containers'
import { readExcalidraw } from '../excalidraw/read'
import { kindOfFile } from '../file-kind'
import { readMeshboard } from '../meshboard'
import { refusing } from '../refusal'

/** The shapes in a board file or in any form of Excalidraw scene. Null for a picture that holds none. */
export function readDrawing(file: Blob): Promise<Drawing | null> {
  return refusing('damaged', async () => {
    const kind = await kindOfFile(file)
    if (kind === 'application/zip') return readMeshboard(file)
    const scene = await sceneIn(file, kind)
    return scene === undefined ? null : readExcalidraw(scene)
  })
}
