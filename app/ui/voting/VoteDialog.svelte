<!-- @component Starts a vote or a poll. -->
<script lang="ts">
  import { untrack } from 'svelte'
  import { isFrame } from '../../core/board/kinds'
  import { withContent } from '../../core/board/containers'
  import type { RoundSpec } from '../../core/board/voting/spec'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import type { Voting } from '../../workshop/voting/voting'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import SpecFields from './SpecFields.svelte'

  interface Props {
    editor: Editor
    voting: Voting
    first: RoundSpec
    onclose: () => void
  }

  const { editor, voting, first, onclose }: Props = $props()
  const { board, selection } = $derived(editor)
  const selected = $derived(withContent(board, selection.now.shapes).filter((shape) => !isFrame(shape)))
  const { open, mayLead } = $derived(voting)
  let spec = $state.raw(untrack(() => first))
  const candidates = $derived(
    spec.kind === 'dots' && selected.length > 1 ? selected.map(({ id }) => id) : null,
  )

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault()
    const frame = spec.kind === 'dots' ? null : selection.now.shapes.find(isFrame)?.id
    voting.start(spec, { candidates, frame })
    selection.clear()
    onclose()
  }
</script>

<Dialog title={spec.kind === 'dots' ? t('Start a vote') : t('Start a poll')} size="small" {onclose}>
  <form class="stack" {onsubmit}>
    <SpecFields bind:spec />
    <p class="muted">
      {#if spec.kind !== 'dots'}
        {t('Answers stay hidden until you reveal them.')}
      {:else}
        {candidates
          ? t('The vote is on the {count} selected shapes.', { count: candidates.length })
          : t('The vote is on every sticky note. To narrow it, select some shapes first.')}
        {t('Nobody sees the others’ dots until the vote ends.')}
      {/if}
    </p>
    {#if $open}<p role="alert">
        {t('Another question is open. You can start this one when it has ended.')}
      </p>{/if}
    <Button type="submit" variant="primary" disabled={!!$open || !$mayLead}>{t('Start')}</Button>
  </form>
</Dialog>
