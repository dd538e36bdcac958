import { carriedBy } from '../carried-shapes'
import { isDrawio } from '../diagrams/drawio/recognise'
import { holdsScene } from '../excalidraw/containers'
import type { FileKind } from '../file-kind'

/** Whether a file is only a picture, with no drawing inside it. */
export async function isPlainPicture(file: Blob, kind: FileKind): Promise<boolean> {
  if (!kind.startsWith('image/')) return false
  const carries =
    (await carriedBy(file, kind)) || (await holdsScene(file, kind)) || (await isDrawio(file, kind))
  return !carries
}
