<!-- @component The ways back: what was deleted lately, the versions on this device, and one of those close up. -->
<script lang="ts">
  import { untrack } from 'svelte'
  import { t } from '../../core/language/translate'
  import type { Version } from '../../core/storage/board-database'
  import { describeFailure } from '../../core/storage/failure'
  import type { StoredBoard } from '../../core/storage/stored-board'
  import { listVersions, versionBeforeWipe } from '../../core/storage/versions/versions'
  import type { Editor } from '../../editor/editor'
  import Segmented from '../kit/Segmented.svelte'
  import DeletedList from './DeletedList.svelte'
  import VersionDetail from './VersionDetail.svelte'
  import VersionList from './VersionList.svelte'

  interface Props {
    stored: StoredBoard
    editor: Editor
    first: 'versions' | 'deleted'
    onclose: () => void
  }

  const { stored, editor, first, onclose }: Props = $props()
  let tab = $state(untrack(() => first))
  let versions = $state.raw<readonly Version[] | null>(null)
  let failure = $state('')
  /** Undefined until the person has made a choice of their own. */
  let chosenId = $state<string | null | undefined>(untrack(() => (first === 'versions' ? undefined : null)))
  let suggestedId = $state<string>()
  const chosen = $derived(
    versions?.find(({ id }) => id === (chosenId === undefined ? suggestedId : chosenId)),
  )

  async function list(): Promise<void> {
    try {
      const isFirst = !versions?.length
      versions = await listVersions(await stored.database())
      if (isFirst) suggestedId = versionBeforeWipe(versions, editor.board.size, Date.now())?.id
      failure = ''
    } catch (error) {
      failure = describeFailure(error)
    }
  }

  function turnTo(next: Props['first']): void {
    chosenId = null
    tab = next
  }

  // A version is stored a moment after the change that prompts it, which may be while this is open.
  $effect(() => stored.versionKept.subscribe(() => void untrack(list)))
</script>

{#snippet tabs()}
  <div>
    <Segmented
      label={t('Show')}
      options={[
        { value: 'versions' as const, label: t('Versions') },
        { value: 'deleted' as const, label: t('Recently deleted') },
      ]}
      value={tab}
      onchange={turnTo}
    />
  </div>
{/snippet}

{#if tab === 'deleted'}
  <DeletedList {editor} {stored} {tabs} {onclose} />
{:else if chosen}
  {#key chosen.id}
    <VersionDetail
      {editor}
      {stored}
      version={chosen}
      onchange={list}
      onback={() => (chosenId = null)}
      {onclose}
    />
  {/key}
{:else}
  <VersionList
    board={editor.board}
    {stored}
    {versions}
    {failure}
    {tabs}
    onchoose={({ id }) => (chosenId = id)}
    onchange={list}
    onchanges={() => editor.commands.complete().then(() => editor.commands.run('changes'))}
    {onclose}
  />
{/if}

<style>
  div {
    flex: 1;
  }
</style>
