import { mergeRows } from '../../core/storage/log/merge-rows'
import { speedUpCoding } from '../../core/yjs/quick-coding'

speedUpCoding()

addEventListener('message', ({ data: rows }: MessageEvent<unknown[]>) => {
  const merged = mergeRows(rows)
  postMessage(merged, { transfer: merged ? [merged.buffer] : [] })
})
