import { copiesOf } from '../../board/copies'
import type { Drawing } from '../drawing'
import type { Job } from '../job'
import { Refusal } from '../refusal'
import { keepPicture, type Picture } from './picture'
import { readDrawing } from './read-drawing'

/** What reading a file needs from the place where it runs. */
export interface Readers {
  /** As `readDrawing`, with new ids, so that a file can be added to one board twice. */
  drawing(file: Blob, signal: AbortSignal): Promise<Drawing>
  /** A picture that `wasOnABoard` has been prepared before, and keeps its bytes. */
  picture(file: Blob, wasOnABoard: boolean): Promise<Picture>
  pdf(file: Blob, job: Job): Promise<Drawing>
}

/** Readers that need no canvas and no second thread. */
export const portableReaders: Readers = {
  async drawing(file) {
    const drawing = await readDrawing(file)
    return { ...drawing, shapes: copiesOf(drawing.shapes) }
  },
  picture: keepPicture,
  pdf: () => Promise.reject(new Refusal('needsBrowser')),
}
