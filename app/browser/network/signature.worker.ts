import { hasSoundSignature } from '../../core/access/envelope-signature'

addEventListener('message', ({ data: [room, envelopes] }: MessageEvent<[string, Uint8Array[]]>) =>
  postMessage(envelopes.map((envelope) => hasSoundSignature(room, envelope))),
)
