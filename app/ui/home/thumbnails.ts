import type { Attachment } from 'svelte/attachments'
import { browserStore } from '../../browser/storage/store'
import type { Theme } from '../../core/board/palette'
import type { BoardRecord } from '../../core/storage/library/library'
import { isCurrent, readPreviews } from '../../core/storage/library/previews'
import { makeInTurn } from './make-preview'
import type { Thumbnail } from './preview-kinds'

/** Shows the stored picture of a board at once, and a new one if the board has changed since. */
export function showThumbnail(record: BoardRecord, theme: Theme): Attachment<HTMLImageElement> {
  return (image) => {
    const stopper = new AbortController()

    function show(thumbnail?: Thumbnail | null): void {
      if (!thumbnail || stopper.signal.aborted) return
      URL.revokeObjectURL(image.src)
      image.src = URL.createObjectURL(new Blob([thumbnail.png], { type: 'image/png' }))
    }

    async function load(): Promise<void> {
      const [kept] = await readPreviews<Thumbnail>(browserStore, [record.id], theme)
      show(kept)
      if (!isCurrent(kept, record)) show(await makeInTurn({ record, name: theme }, stopper.signal))
    }

    // The card works without.
    load().catch(() => {})
    return () => {
      stopper.abort()
      URL.revokeObjectURL(image.src)
    }
  }
}
