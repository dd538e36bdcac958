<!-- @component Tags the selected notes, and gives them to a person. Each choice takes effect at once. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check'
  import { untrack } from 'svelte'
  import { isNote } from '../../core/board/kinds'
  import { colourOfTag } from '../../core/board/kinds/chips'
  import { paintOf } from '../../core/board/palette'
  import { LIMITS, type Shape, type ShapePatch } from '../../core/board/shape'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import { reportingRefusal } from '../../editor/refusals'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import Field from '../kit/Field.svelte'
  import { theme } from '../kit/theme'

  const MOST_OFFERED = 24
  const MOST_LETTERS = 40

  const { editor, onclose }: { editor: Editor; onclose: () => void } = $props()
  const selected = $derived(editor.selection.current)
  const notes = $derived($selected.unlocked.filter(isNote))
  let typed = $state({ tag: '', person: '' })
  let error = $state<string>()

  const namesIn = (shapes: readonly Shape[], names: (shape: Shape) => readonly string[]): string[] =>
    [...new Set(shapes.flatMap(names))].filter(Boolean)
  const known = untrack(() => {
    const all = editor.board.all().filter(isNote)
    const people = [editor.author(), ...namesIn(all, ({ person, author }) => [person, author])]
    return {
      tags: namesIn(all, ({ tags }) => tags).slice(0, MOST_OFFERED),
      people: people.slice(0, MOST_OFFERED),
    }
  })
  const tags = $derived([...new Set([...known.tags, ...namesIn(notes, ({ tags }) => tags)])])
  const people = $derived(
    [...new Set([...known.people, ...notes.map(({ person }) => person)])].filter(Boolean),
  )

  const hasTag = (tag: string): boolean => notes.every(({ tags }) => tags.includes(tag))
  const isFor = (name: string): boolean => notes.every(({ person }) => person === name)

  function change(patchFor: (note: Shape) => ShapePatch): void {
    const { board, events } = editor
    reportingRefusal(events, () =>
      board.edit((edit) => notes.forEach((note) => edit.update(note.id, patchFor(note)))),
    )
  }

  function setTag(tag: string, isOn: boolean): void {
    const isFull = isOn && notes.some(({ tags }) => tags.length >= LIMITS.tags && !tags.includes(tag))
    error = isFull ? t('A note can have {limit} tags.', { limit: LIMITS.tags }) : undefined
    if (!isFull)
      change(({ tags }) => ({
        tags: isOn ? [...new Set([...tags, tag])] : tags.filter((other) => other !== tag),
      }))
  }

  /** Takes what is typed, under the spelling that the board already has. */
  function takeTyped(): void {
    const spelled = (word: string, among: string[]): string =>
      among.find((other) => other.toLowerCase() === word.trim().toLowerCase()) ?? word.trim()
    const [tag, person] = [spelled(typed.tag, tags), spelled(typed.person, people)]
    if (tag) setTag(tag, true)
    if (person) change(() => ({ person }))
    typed = { tag: '', person: '' }
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault()
    if (typed.tag || typed.person) takeTyped()
    else onclose()
  }
</script>

<Dialog title={t('Tags and person')} size="small" {onclose}>
  <div class="stack">
    <form {onsubmit}>
      <Field label={t('Add a tag')} maxlength={MOST_LETTERS} data-autofocus bind:value={typed.tag} {error} />
    </form>
    <p hidden={tags.length === 0}>
      {#each tags as tag (tag)}
        <button
          type="button"
          aria-pressed={hasTag(tag)}
          style:background={paintOf(colourOfTag(tag), 'fill', $theme)}
          onclick={() => setTag(tag, !hasTag(tag))}
        >
          {#if hasTag(tag)}<Check />{/if}<bdi class="truncated">{tag}</bdi>
        </button>
      {/each}
    </p>
    <form {onsubmit}>
      <Field label={t('Give it to')} maxlength={MOST_LETTERS} bind:value={typed.person} />
    </form>
    <p hidden={people.length === 0}>
      {#each people as name (name)}
        <button
          type="button"
          aria-pressed={isFor(name)}
          onclick={() => {
            const person = isFor(name) ? '' : name
            change(() => ({ person }))
          }}
        >
          {#if isFor(name)}<Check />{/if}<bdi class="truncated">{name}</bdi>
        </button>
      {/each}
    </p>
  </div>
  {#snippet actions()}
    <Button variant="primary" onclick={() => (takeTyped(), error || onclose())}>{t('Done')}</Button>
  {/snippet}
</Dialog>

<style>
  p:not([hidden]) {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }

  p button {
    --icon: 14px;
    display: flex;
    align-items: center;
    gap: var(--space-1);
    max-width: 100%;
    min-height: calc(var(--control) - 8px);
    padding: 0 var(--space-3);
    border-radius: 999px;
    background: var(--hover);
  }

  [aria-pressed='true'] {
    box-shadow: inset 0 0 0 1.5px var(--text);
  }
</style>
