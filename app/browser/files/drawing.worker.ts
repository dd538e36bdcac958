import type { Drawing, FileShape } from '../../core/files/drawing'
import { batchesOf } from '../../core/files/job'
import type { Reason, Refusal, Spot } from '../../core/files/refusal'
import { withNewIds } from '../../core/files/import/new-ids'
import { readDrawing } from '../../core/files/import/read-drawing'

export type WorkerReply =
  | { readonly type: 'shapes'; readonly shapes: readonly FileShape[] }
  | { readonly type: 'done'; readonly drawing: Omit<Drawing, 'shapes'> }
  | { readonly type: 'refused'; readonly reason: Reason; readonly spot?: Spot }

/** The page stops while it takes in a message, so each is kept short. */
const SHAPES_PER_MESSAGE = 1000

const reply = (message: WorkerReply): void => postMessage(message)

addEventListener('message', ({ data }: MessageEvent<Blob>) => {
  readDrawing(data).then(
    (read) => {
      const { shapes: all, ...drawing } = withNewIds(read)
      for (const shapes of batchesOf(all, SHAPES_PER_MESSAGE)) reply({ type: 'shapes', shapes })
      reply({ type: 'done', drawing })
    },
    ({ reason, spot }: Refusal) => reply({ type: 'refused', reason, spot }),
  )
})
