<!-- @component Has a screen reader say what the editor announces. -->
<script lang="ts">
  import type { Editor } from '../../editor/editor'

  const { events }: Pick<Editor, 'events'> = $props()
  let latest = $state.raw({ message: '' })

  $effect(() => events.on('announce', (message) => (latest = { message })))
</script>

<div class="visually-hidden" role="status" data-testid="announcer">
  <!-- A new element, so that the same words are said again. -->
  {#key latest}<p>{latest.message}</p>{/key}
</div>
