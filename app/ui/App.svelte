<script lang="ts">
  import { decodePicture } from '../browser/files/decode-picture'
  import type { DecodePicture } from '../render/pictures/decode'
  import type { Editor } from '../editor/editor'
  import type { StoredBoard } from '../core/storage/stored-board'
  import Canvas from './canvas/Canvas.svelte'
  import Chrome from './chrome/Chrome.svelte'
  import type { Files } from './files/files'
  import { theme } from './kit/theme'
  import { showError } from './kit/toasts'
  import SaveIndicator from './saving/SaveIndicator.svelte'
  import type { Sharing } from '../core/sharing/sharing'
  import SharingBar from './sharing/SharingBar.svelte'
  import SharingNotice from './sharing/SharingNotice.svelte'

  interface Props {
    editor: Editor
    stored: StoredBoard
    sharing: Sharing
    files: Files
  }

  const { editor, stored, sharing, files }: Props = $props()
  const status = $derived(sharing.status)
  let canvas: Canvas

  const decodeStored: DecodePicture = (...order) =>
    import('../browser/files/miniatures').then(
      ({ decodeWithMiniature }) => decodeWithMiniature(stored.database, ...order),
      // With the server gone, a picture is still shown.
      () => decodePicture(...order),
    )

  export const whenSharp = (): Promise<void> => canvas.whenSharp()
</script>

<main>
  <Canvas
    bind:this={canvas}
    {editor}
    theme={$theme}
    companions={sharing.companions}
    loadPicture={sharing.loadPicture}
    decodePicture={decodeStored}
    onTransfer={files.receive}
    onError={showError}
  />
</main>

<Chrome {editor} blobs={stored.blobs} hasBoard={$status.hasBoard}>
  {#snippet saving()}
    <SaveIndicator
      {stored}
      copiesElsewhere={$status.copiesElsewhere}
      hold={$status.hold}
      download={() => files.download('meshboard')}
    />
  {/snippet}
  {#snippet people()}<SharingBar {sharing} />{/snippet}
  {#snippet notice()}<SharingNotice {sharing} />{/snippet}
</Chrome>
