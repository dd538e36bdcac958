<script lang="ts">
  import { untrack } from 'svelte'
  import { isNote } from '../../core/board/kinds'
  import { LIMITS } from '../../core/board/shape'
  import { t } from '../../core/language/translate'
  import { toCopy } from '../../editor/actions/add'
  import type { FilePorts } from '../files/ports'
  import Button from '../kit/Button.svelte'
  import Checkbox from '../kit/Checkbox.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import Field from '../kit/Field.svelte'
  import { libraries } from '../shapes/libraries'
  import { forTemplate, saveTemplate } from './template-actions'

  const { ports, onclose }: { ports: FilePorts; onclose: () => void } = $props()
  const { board, selection } = untrack(() => ports.editor)
  const id = $props.id()
  const selected = toCopy(board, selection.now.shapes)

  let name = $state(board.title.get())
  let place = $state(0)
  let isSelection = $state(false)
  let keepsNotes = $state(true)
  let isSaving = $state(false)

  const places = $derived($libraries.filter((library) => library.canEdit()))
  const included = $derived(isSelection ? selected : board.all())
  const shapes = $derived(forTemplate(included, keepsNotes))

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault()
    const library = places[place]
    if (!library) return
    isSaving = true
    if (await saveTemplate(ports, library, { name: name.trim(), shapes })) onclose()
    isSaving = false
  }
</script>

<Dialog
  title={t('Save as template')}
  description={t(
    'It keeps the pictures and the agenda. Votes, comments and the names on notes stay on this board.',
  )}
  size="small"
  {onclose}
>
  <form {id} class="stack" onsubmit={submit}>
    <Field label={t('Name')} bind:value={name} maxlength={LIMITS.titleLength} data-autofocus />
    {#if places.length > 1}
      <label class="stack">
        {t('Save in')}
        <select class="input" bind:value={place}>
          {#each places as library, index (library)}<option value={index}>{library.name()}</option>{/each}
        </select>
      </label>
    {/if}
    {#if selected.length > 0}<Checkbox label={t('Only the selection')} bind:checked={isSelection} />{/if}
    {#if included.some(isNote)}<Checkbox label={t('Keep the sticky notes')} bind:checked={keepsNotes} />{/if}
  </form>
  {#snippet actions()}
    <Button onclick={onclose}>{t('Cancel')}</Button>
    <Button
      type="submit"
      form={id}
      variant="primary"
      disabled={isSaving || !name.trim() || shapes.length === 0}
    >
      {t('Save')}
    </Button>
  {/snippet}
</Dialog>

<style>
  label {
    gap: var(--space-1);
    font-weight: 500;
  }
</style>
