<script lang="ts">
  import { decodePicture } from '../../browser/files/decode-picture'
  import type { Attachment } from 'svelte/attachments'
  import type { Board } from '../../core/board/board'
  import { t } from '../../core/language/translate'
  import { cameraFitting } from '../../render/camera'
  import { watchFonts } from '../../render/measure'
  import { Stage } from '../../render/stage'
  import type { BlobStore } from '../../core/storage/pictures/blobs'
  import { theme } from '../kit/theme'

  const MARGIN = 10

  const { board, blobs }: { board: Board; blobs: Pick<BlobStore, 'get'> } = $props()
  let width = $state(0)
  let height = $state(0)

  const loadPicture = async (hash: string): Promise<Blob> =>
    (await blobs.get(hash)) ?? Promise.reject(new Error('The picture never reached this device.'))

  const show: Attachment<HTMLElement> = (frame) => {
    const stage = new Stage(frame, board, loadPicture, decodePicture)
    const stopWatching = watchFonts(board)
    $effect(() => stage.setTheme($theme))
    $effect(() => {
      const bounds = board.bounds()
      if (!bounds || width === 0) return
      stage.setSize({ width, height })
      stage.setCamera(cameraFitting(bounds, { width, height }, MARGIN, 1))
    })
    return () => {
      stopWatching()
      stage.destroy()
    }
  }
</script>

<div
  role="img"
  aria-label={t('Preview of this version')}
  bind:clientWidth={width}
  bind:clientHeight={height}
  {@attach show}
></div>

<style>
  div {
    position: absolute;
    inset: 0;
    isolation: isolate;
  }
</style>
