import { mergeRows } from '../../core/storage/log/merge-rows'
import { speedUpShortStrings } from '../../core/yjs/short-strings'

speedUpShortStrings()

addEventListener('message', ({ data: rows }: MessageEvent<unknown[]>) => {
  const merged = mergeRows(rows)
  postMessage(merged, { transfer: merged ? [merged.buffer] : [] })
})
