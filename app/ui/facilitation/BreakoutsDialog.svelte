<!-- @component Splits the room, and looks after the groups while it is split. -->
<script lang="ts">
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import { breakoutsOf, MAX_MESSAGE_LENGTH } from '../../workshop/breakouts/breakouts'
  import type { Presenting } from '../../workshop/presenting/presenting'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import Field from '../kit/Field.svelte'
  import GroupChoices from './GroupChoices.svelte'
  import { devicesAmong } from './people'
  import SplitForm from './SplitForm.svelte'

  interface Props {
    editor: Editor
    presenting: Presenting
    callBack: () => void
    onclose: () => void
  }

  const { editor, presenting, callBack, onclose }: Props = $props()
  const { board } = $derived(editor)
  const { isGuest } = $derived(board)
  const breakouts = $derived(breakoutsOf(board))
  const { current } = $derived(breakouts)
  const { others } = $derived(presenting.roomState)
  const people = $derived(devicesAmong($others, board.author().device))
  const frames = $derived(board.getMany($current?.frames ?? []))
  const form = $props.id()
  let message = $state('')

  $effect(() => {
    if ($isGuest) onclose()
  })

  function send(event: SubmitEvent): void {
    event.preventDefault()
    breakouts.announce(message)
    message = ''
  }
</script>

<Dialog
  title={t('Breakout groups')}
  description={t('Each group works in a frame. Latecomers join the smallest group.')}
  isHigh
  {onclose}
>
  {#if $current}
    <form onsubmit={send}>
      <Field
        label={t('Message to all groups')}
        hint={$current.message ? t('Sent: {message}', { message: $current.message.text }) : undefined}
        maxlength={MAX_MESSAGE_LENGTH}
        required
        bind:value={message}
      >
        <Button type="submit">{t('Send')}</Button>
      </Field>
    </form>
    <div class="row visits" role="group" aria-label={t('Visit')}>
      <span class="muted" aria-hidden="true">{t('Visit')}</span>
      {#each frames as frame (frame.id)}
        <Button onclick={() => (presenting.following.visit(frame), onclose())}>
          {frame.text || t('Frame')}
        </Button>
      {/each}
    </div>
    <GroupChoices
      {people}
      frames={frames.map(({ id, text }) => ({ id, name: text || t('Frame') }))}
      groups={$current.groups}
      onassign={(subject, frame) => breakouts.assign(subject, frame)}
    />
  {:else}
    <SplitForm id={form} {editor} {people} onsplit={onclose} />
  {/if}
  {#snippet actions()}
    {#if $current}
      <Button variant="primary" onclick={() => (callBack(), onclose())}>{t('Call everyone back')}</Button>
    {:else}
      <Button variant="primary" type="submit" {form}>{t('Split the room')}</Button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .visits {
    flex-wrap: wrap;
  }
</style>
