<!-- @component The board's threads, or one of them. -->
<script lang="ts">
  import { onDestroy } from 'svelte'
  import type { Discussion } from './discussion'
  import Thread from './Thread.svelte'
  import ThreadList from './ThreadList.svelte'

  const { discussion, onclose }: { discussion: Discussion; onclose: () => void } = $props()
  const { topic } = $derived(discussion)

  function close(): void {
    topic.set(null)
    onclose()
  }

  // Another list may take the panel.
  onDestroy(() => discussion.topic.set(null))
</script>

{#if $topic?.is === 'list'}
  <ThreadList {discussion} onclose={close} />
{:else if $topic}
  {#key $topic}<Thread {discussion} topic={$topic} onclose={close} />{/key}
{/if}
