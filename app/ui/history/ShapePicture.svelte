<!-- @component Shapes in miniature, by which one stroke or picture can be told from another. -->
<script lang="ts">
  import type { Attachment } from 'svelte/attachments'
  import type { Shape } from '../../core/board/shape'
  import type { BlobStore } from '../../core/storage/pictures/blobs'
  import { onceInView } from '../home/in-view'
  import { paintOverview } from '../home/overview'
  import { theme } from '../kit/theme'

  const SIZE = { width: 96, height: 80 }

  const { shapes, blobs }: { shapes: readonly Shape[]; blobs: BlobStore } = $props()
  /** The shapes as they first came into view. A list gives equal ones again whenever the board changes. */
  let seen = $state.raw<readonly Shape[]>()

  const paint: Attachment<HTMLImageElement> = (image) => {
    let isWanted = true
    if (seen) {
      void paintOverview(
        seen.map((shape) => ({ ...shape, clip: null })),
        SIZE,
        $theme,
        (hash) => blobs.get(hash),
      ).then((picture) => {
        if (picture && isWanted) image.src = URL.createObjectURL(picture)
      })
    }
    return () => {
      isWanted = false
      URL.revokeObjectURL(image.src)
    }
  }
</script>

<span {@attach onceInView(() => (seen = shapes))}><img alt="" {@attach paint} /></span>

<style>
  span {
    flex: none;
    width: 48px;
    height: 40px;
    border-radius: var(--space-1);
    background: var(--canvas);
  }

  img {
    width: 100%;
    height: 100%;
  }

  img:not([src]) {
    display: none;
  }
</style>
