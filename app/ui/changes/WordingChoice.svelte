<!-- @component The wordings that people gave one text while apart, and the choice among them. -->
<script lang="ts">
  import Split from '@lucide/svelte/icons/split'
  import type { People } from '../../core/changes/people'
  import { chooseWording, keepAllWordings, type Rivalry } from '../../core/changes/wordings'
  import { t } from '../../core/language/translate'
  import { facilitationOf } from '../../workshop/facilitation'
  import type { Editor } from '../../editor/editor'
  import Byline from '../comments/Byline.svelte'
  import Button from '../kit/Button.svelte'

  /** How much of the shared text is shown on either side. */
  const CONTEXT = 60

  interface Props {
    editor: Editor
    rivalry: Rivalry
    people: Readonly<People>
    onshow: () => void
  }

  const { editor, rivalry, people, onshow }: Props = $props()
  const { board } = $derived(editor)
  const { mayChangeAll } = $derived(facilitationOf(board))
  const { before, after, wordings } = $derived(rivalry)
  const lead = $derived(before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before)
  const tail = $derived(after.length > CONTEXT ? `${after.slice(0, CONTEXT)}…` : after)
</script>

<div class="choice" role="group" aria-label={t('Choose a wording')} data-rivalry={rivalry.shape}>
  <button type="button" class="row title" onclick={onshow}><Split />{t('Rewritten while apart')}</button>
  {#each wordings as wording, index (index)}
    {const name = $derived(wording.by ? people.nameOf(wording.by) : '')}
    <div class="wording" role="group" aria-label={name || t('Someone')}>
      <div class="row">
        <Byline {name} at={wording.by?.at} isRough />
        {#if $mayChangeAll}
          <Button onclick={() => chooseWording(board, rivalry, wording)}>{t('Keep this')}</Button>
        {/if}
      </div>
      <p dir="auto"><span class="muted">{lead}</span>{wording.text}<span class="muted">{tail}</span></p>
    </div>
  {/each}
  {#if $mayChangeAll}
    <Button variant="quiet" onclick={() => keepAllWordings(board, rivalry)}>
      {wordings.length > 2 ? t('Keep all') : t('Keep both')}
    </Button>
  {/if}
</div>

<style>
  .choice {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    padding: var(--space-1);
    border-radius: var(--radius-large);
    background: var(--warning-soft);
  }

  .title {
    --icon: 16px;
    min-height: 28px;
    padding-inline: var(--space-2);
    color: var(--warning);
    font-weight: 600;
  }

  .wording {
    padding: var(--space-1) var(--space-1) var(--space-2) var(--space-2);
    border-radius: var(--radius);
    background: var(--surface);
  }

  p {
    padding-inline: var(--space-6) var(--space-1);
    white-space: pre-wrap;
  }
</style>
