import type { Drawing } from '../drawing'
import type { Job } from '../job'
import type { Picture } from './picture'

/** What reading a file needs from the place where it runs. */
export interface Readers {
  /** As `readDrawing`, with new ids, so that a file can be added to one board twice. */
  drawing(file: Blob, signal: AbortSignal): Promise<Drawing>
  /** A picture that `wasOnABoard` has been prepared before, and keeps its bytes. */
  picture(file: Blob, wasOnABoard: boolean): Promise<Picture>
  pdf(file: Blob, job: Job): Promise<Drawing>
}
