<script lang="ts">
  import type { Point } from '../../core/board/geometry/point'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import OnDemand from '../kit/OnDemand.svelte'
  import { withAllCommands } from './all-commands'

  const { editor }: { editor: Pick<Editor, 'commands' | 'selection' | 'events'> } = $props()
  /** One point at most. A new one is a new menu, which the closing of the last must leave alone. */
  let anchors = $state.raw<Point[]>([])

  $effect(() => editor.events.on('menu', (at) => (anchors = [at])))
</script>

{#each anchors as anchor (anchor)}
  {const onclose = (): unknown => (anchors = anchors.filter((other) => other !== anchor))}
  <OnDemand
    input={{ kind: 'popup', oncancel: onclose }}
    load={() => withAllCommands(editor.commands, import('./CommandMenuSheet.svelte'))}
    props={{
      editor,
      anchor,
      label: t('Actions'),
      content: 'context',
      side: 'right',
      onclose,
    }}
  />
{/each}
