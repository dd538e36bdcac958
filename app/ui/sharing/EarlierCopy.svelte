<!-- @component Shows someone who waits at a board's new link what they had under the old one, if anything. -->
<script lang="ts">
  import { Board } from '../../core/board/board'
  import { t } from '../../core/language/translate'
  import { withBoardDatabase } from '../../core/storage/board-database'
  import { findEarlierCopy } from '../../core/storage/library/earlier-copy'
  import { readDocument } from '../../core/storage/log/update-log'
  import { readBlob } from '../../core/storage/pictures/blobs'
  import type { Sharing } from '../../core/sharing/sharing'
  import { browserStore } from '../../browser/storage/store'
  import { measureText } from '../../render/measure'
  import VersionPreview from '../history/VersionPreview.svelte'
  import Button from '../kit/Button.svelte'
  import { openCopy } from '../saving/navigation'

  const { sharing }: { sharing: Sharing } = $props()

  async function read(): Promise<
    { board: Board; blobs: { get(hash: string): Promise<Blob | undefined> } } | undefined
  > {
    const record = await findEarlierCopy(browserStore, sharing.access.get())
    if (!record) return undefined
    const doc = await withBoardDatabase(browserStore, record.id, readDocument)
    return {
      board: new Board(doc, { measure: measureText, readOnly: true }),
      blobs: {
        get: (hash) => withBoardDatabase(browserStore, record.id, (database) => readBlob(database, hash)),
      },
    }
  }
</script>

<!-- A store that fails is reported where saving is. -->
{#await read().catch(() => undefined) then copy}
  {#if copy}
    <div class="stack">
      <p>
        {t(
          'This board’s links were reset while you were away. Your copy from before is safe, and is shown here. What you did in it is added when the board arrives.',
        )}
      </p>
      <div class="preview"><VersionPreview {...copy} /></div>
      <div>
        <Button onclick={() => openCopy({ doc: copy.board.doc, blobs: copy.blobs })}>
          {t('Make an editable copy')}
        </Button>
      </div>
    </div>
  {/if}
{/await}

<style>
  .preview {
    position: relative;
    height: min(280px, 35dvh);
    overflow: hidden;
  }
</style>
