<script lang="ts">
  import { isFrame } from '../../core/board/kinds'
  import { withContent } from '../../core/board/containers'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import { MAX_BUDGET, type Voting } from '../../workshop/voting/voting'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import Field from '../kit/Field.svelte'

  const { editor, voting, onclose }: { editor: Editor; voting: Voting; onclose: () => void } = $props()
  const { board, selection } = $derived(editor)
  const selected = $derived(withContent(board, selection.now.shapes).filter((shape) => !isFrame(shape)))
  const candidates = $derived(selected.length > 1 ? selected : null)
  const { vote } = $derived(voting)
  let budget = $state('3')

  $effect(() => void ($vote?.isOpen && onclose()))

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault()
    voting.start(Number(budget), candidates)
    selection.clear()
    onclose()
  }
</script>

<Dialog
  title={t('Start a vote')}
  description={candidates
    ? t('The vote is on the {count} selected shapes.', { count: candidates.length })
    : t('The vote is on every sticky note. To narrow it, select some shapes first.')}
  size="small"
  {onclose}
>
  <form {onsubmit}>
    <Field
      label={t('Dots for each person')}
      hint={t('Nobody sees the others’ dots until the vote ends.')}
      type="number"
      min="1"
      max={MAX_BUDGET}
      required
      data-autofocus
      bind:value={budget}
    >
      <Button type="submit" variant="primary">{t('Start')}</Button>
    </Field>
  </form>
</Dialog>
