<!-- @component The fields of a form that say what a screen shows. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus'
  import X from '@lucide/svelte/icons/x'
  import { t } from '../../core/language/translate'
  import { isLoop, LOOP_SECONDS, MAX_BOARDS, MAX_RESET_MINUTES, type Show } from '../../core/screens/show'
  import Button from '../kit/Button.svelte'
  import Checkbox from '../kit/Checkbox.svelte'
  import Field from '../kit/Field.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import Segmented from '../kit/Segmented.svelte'
  import { showError } from '../kit/toasts'
  import { framesIn, type Choice } from './choices'

  interface Props {
    show: Show
    /** Missing where the board is given. */
    boards?: readonly Choice[]
    /** Of the first board. */
    room: string
    canDraw?: boolean
  }

  let { show = $bindable(), boards, room, canDraw = true }: Props = $props()
  const id = $props.id()
  const unused = $derived(boards?.filter((board) => !show.boards.includes(board.id)) ?? [])
  let frames = $state.raw<readonly Choice[]>([])

  $effect(() => {
    const asked = room
    framesIn(asked).then((found) => asked === room && (frames = found), showError)
  })

  function change(patch: Partial<Show>): void {
    const next = { ...show, ...patch }
    if (next.kind === 'walk-up') next.boards = next.boards.slice(0, 1)
    // A frame belongs to one board.
    if (next.view === 'frame' && next.boards.join() !== show.boards.join()) next.view = 'whole'
    show = next
  }

  function chooseView(value: string): void {
    change(
      value === 'whole' || value === 'frames' ? { view: value } : { view: 'frame', frame: value.slice(1) },
    )
  }

  /** The form refuses a value that is not valid, so it is not taken. */
  function takeNumber(field: 'seconds' | 'resetMinutes', input: HTMLInputElement): void {
    if (input.validity.valid) change({ [field]: input.valueAsNumber })
  }
</script>

{#if canDraw}
  <Segmented
    label={t('Kind of screen')}
    options={[
      { value: 'wall', label: t('Wall display') },
      { value: 'walk-up', label: t('Walk-up board') },
    ] as const}
    value={show.kind}
    onchange={(kind) => change({ kind })}
  />
{/if}
<p class="muted">
  {show.kind === 'wall'
    ? t('It shows the board as it changes, and nobody can edit there.')
    : t('Passers-by can draw, and it starts afresh when they have gone.')}
</p>
{#if boards}
  <div class="group" role="group" aria-labelledby="{id}-boards">
    <span id="{id}-boards">{t('Board')}</span>
    {#each show.boards as chosen, index (index)}
      <div class="row">
        <select
          class="input"
          aria-label={t('Board {number}', { number: index + 1 })}
          value={chosen}
          onchange={({ currentTarget }) => change({ boards: show.boards.with(index, currentTarget.value) })}
        >
          {#each boards as board (board.id)}<option value={board.id}>{board.name}</option>{/each}
        </select>
        {#if show.boards.length > 1}
          <IconButton
            label={t('Take out of the loop')}
            icon={X}
            onclick={() => change({ boards: show.boards.toSpliced(index, 1) })}
          />
        {/if}
      </div>
    {:else}
      <p class="muted">{t('This team has no boards yet.')}</p>
    {/each}
    {#if show.kind === 'wall' && unused[0] && show.boards.length < MAX_BOARDS}
      {const next = $derived(unused[0].id)}
      <div>
        <Button variant="quiet" icon={Plus} onclick={() => change({ boards: [...show.boards, next] })}>
          {t('Loop through another board')}
        </Button>
      </div>
    {/if}
  </div>
{/if}
{#if show.kind === 'wall'}
  <div class="pair">
    <div class="group">
      <label for="{id}-view">{t('What is in view')}</label>
      <select
        id="{id}-view"
        class="input"
        value={show.view === 'frame' ? `#${show.frame}` : show.view}
        onchange={({ currentTarget }) => chooseView(currentTarget.value)}
      >
        <option value="whole">{t('The whole board')}</option>
        <option value="frames">{t('Each frame in turn')}</option>
        {#if show.view === 'frame' && !frames.some((frame) => frame.id === show.frame)}
          <!-- This device may not have the board, or the frame has been deleted. -->
          <option value="#{show.frame}">{t('One frame')}</option>
        {/if}
        {#each show.boards.length > 1 ? [] : frames as frame (frame.id)}
          <option value="#{frame.id}">{frame.name}</option>
        {/each}
      </select>
    </div>
    {#if isLoop(show)}
      <Field
        label={t('Seconds for each')}
        type="number"
        required
        {...LOOP_SECONDS}
        value={String(show.seconds)}
        oninput={({ currentTarget }) => takeNumber('seconds', currentTarget)}
      />
    {/if}
  </div>
  <Checkbox
    label={t('Show a QR code that lets anyone view the board')}
    bind:checked={() => show.hasCode, (hasCode) => change({ hasCode })}
  />
{:else}
  <Field
    label={t('Minutes without a touch before it starts afresh')}
    type="number"
    required
    min="0.5"
    max={MAX_RESET_MINUTES}
    step="0.5"
    value={String(show.resetMinutes)}
    oninput={({ currentTarget }) => takeNumber('resetMinutes', currentTarget)}
  />
{/if}

<style>
  .group {
    display: grid;
    flex: 2 1 14rem;
    gap: var(--space-1);
  }

  [role='group'] {
    flex: none;
  }

  .group > :is(label, span) {
    font-weight: 500;
  }

  .pair {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: var(--space-3);
  }
</style>
