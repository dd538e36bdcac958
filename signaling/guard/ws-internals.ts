import * as ws from 'ws'
import { MAX_MESSAGE_BYTES } from '../protocol/limits'

/** Options for ws. With its own limit on fragments, a message of one-byte ones takes a hundred times its size. */
export const MESSAGE_LIMITS = { maxPayload: MAX_MESSAGE_BYTES, maxFragments: 1024 }

/** Whether an error from ws says that a message was over those limits. */
export const isTooLarge = ({ code = '' }: NodeJS.ErrnoException): boolean =>
  /^WS_ERR_(UNSUPPORTED_\w+_LENGTH|TOO_MANY_BUFFERED_PARTS)$/.test(code)

/** ws exports its framing for broadcasts, but its types leave it out. */
const { Sender } = ws as unknown as { Sender: { frame(data: Uint8Array, options: object): Uint8Array[] } }
const BINARY = { fin: true, opcode: 2, mask: false, readOnly: true, rsv1: false }

let last: { data?: Uint8Array; frame: Buffer } = { frame: Buffer.alloc(0) }

/** A message as one WebSocket frame. A broadcast asks for the same one many times in a row, and it is made once. */
export function frameOf(data: Uint8Array): Buffer {
  if (data !== last.data) last = { data, frame: Buffer.concat(Sender.frame(data, BINARY)) }
  return last.frame
}

/** The size of a client's frame with its header and mask: RFC 6455, section 5.2. */
export const frameBytes = (length: number): number => length + (length < 126 ? 6 : length < 65_536 ? 8 : 14)
