import { isSigned } from '../../../signaling/protocol/signature'

addEventListener('message', ({ data }: MessageEvent<Parameters<typeof isSigned>>) =>
  postMessage(isSigned(...data)),
)
