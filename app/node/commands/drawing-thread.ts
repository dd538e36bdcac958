import { parentPort, workerData } from 'node:worker_threads'
import type { Drawing } from '../../core/files/drawing'
import { UNWATCHED } from '../../core/files/job'
import type { Reason, Refusal, Spot } from '../../core/files/refusal'
import { readers } from '../files/readers'

export type ThreadReply = { drawing: Drawing } | { reason: Reason; spot?: Spot; cause: string }

const file = new File([workerData.content], workerData.name)
const reply: ThreadReply = await readers.drawing(file, UNWATCHED.signal).then(
  (drawing) => ({ drawing }),
  ({ reason = 'reader', spot, cause, message }: Refusal) => ({
    reason,
    spot,
    cause: String(cause ?? message),
  }),
)
parentPort?.postMessage(reply)
