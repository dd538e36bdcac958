<!-- @component The one bar from which a room is led. Someone who may not lead has just its menus. -->
<script lang="ts">
  import CirclePause from '@lucide/svelte/icons/circle-pause'
  import Puzzle from '@lucide/svelte/icons/puzzle'
  import Users from '@lucide/svelte/icons/users'
  import X from '@lucide/svelte/icons/x'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import { facilitationOf } from '../../workshop/facilitation'
  import type { Presenting } from '../../workshop/presenting/presenting'
  import type { AgendaHost } from '../agenda/host'
  import StepButtons from '../agenda/StepButtons.svelte'
  import CommandButton from '../commands/CommandButton.svelte'
  import { ICONS } from '../commands/icons'
  import { focusCanvas } from '../chrome/focus'
  import Button from '../kit/Button.svelte'
  import type { Icon } from '../kit/icon'
  import IconButton from '../kit/IconButton.svelte'
  import { isCompact } from '../kit/media'
  import Menu from '../kit/Menu.svelte'
  import { isBarOpen, isBarShown } from './bar'
  import { BAR_ITEMS, barMenu, type BarMenu } from './bar-items'
  import Countdown from './Countdown.svelte'
  import RoomCounts from './RoomCounts.svelte'
  import SlideButtons from './SlideButtons.svelte'

  interface Props {
    editor: Editor
    presenting: Presenting
    /** Missing on a board that takes no part in activities. */
    agendaHost: AgendaHost | undefined
    chime: () => unknown
  }

  const { editor, presenting, agendaHost, chime }: Props = $props()
  const { commands, editable, revision } = $derived(editor)
  const { slides, timer, pause } = $derived(presenting)
  const { current } = $derived(slides)
  const { isMine } = $derived(pause)
  const { mayLead } = $derived(facilitationOf(editor.board))
  const leads = $derived($mayLead && $editable)
  /** While presenting, and on a phone, there is no room for words. */
  const isTight = $derived($isCompact || !!$current)
  const items = $derived((void $revision, BAR_ITEMS.filter(({ command }) => commands.canRun(command))))

  $effect(() => {
    isBarShown.set(leads)
    return () => isBarShown.set(false)
  })

  function close(): void {
    if ($current) slides.stop()
    else isBarOpen.set(false)
    focusCanvas()
  }
</script>

{#snippet menu(name: BarMenu, label: string, icon: Icon)}
  <Menu {label} groups={() => barMenu(commands, name)} side="top">
    {#snippet trigger(props)}
      {#if isTight}<IconButton {...props} {label} {icon} />
      {:else}<Button {...props} variant="quiet" {icon}>{label}</Button>{/if}
    {/snippet}
  </Menu>
{/snippet}

<div class="place">
  <div class="island" role="group" aria-label={t('Facilitator’s bar')}>
    {#if leads && agendaHost}<StepButtons host={agendaHost} isPresenting={!!$current} />{/if}
    {#if $current}<SlideButtons {editor} {slides} slide={$current} />{/if}
    {#if leads}
      <div class="part">
        <Countdown {timer} {chime} buttons="folded">
          <CommandButton {editor} id="lead.timer" icon={ICONS['lead.timer']} />
        </Countdown>
        <IconButton
          label={t('Pause editing')}
          icon={CirclePause}
          pressed={$isMine}
          onclick={() => commands.run('lead.pause')}
        />
        <RoomCounts board={editor.board} {presenting} agenda={agendaHost?.agenda} />
      </div>
    {/if}
    <div class="part">
      {@render menu('activities', t('Activities'), Puzzle)}
      {@render menu('room', t('Room'), Users)}
      {#if !isTight}
        {#each items as { command } (command)}<CommandButton
            {editor}
            id={command}
            icon={ICONS[command]}
          />{/each}
      {/if}
      <IconButton
        label={$current ? t('Stop presenting') : t('Close the bar')}
        shortcut={$current ? 'Escape' : undefined}
        icon={X}
        onclick={close}
      />
    </div>
  </div>
</div>

<style>
  /* It may be wider than the toolbar, whose neighbours must not move for it. */
  .place {
    display: flex;
    justify-content: center;
    width: 0;
    min-width: 100%;
  }

  .island {
    flex: none;
    flex-wrap: wrap;
    justify-content: center;
    gap: 2px var(--space-3);
    width: max-content;
    max-width: calc(100vw - 2 * var(--edge));
  }

  .island > :global(.part) {
    display: flex;
    align-items: center;
    gap: 2px;
    min-width: 0;
    max-width: 100%;
  }

  @media (max-width: 719px) {
    .island {
      --control: 38px;
      justify-content: space-between;
      column-gap: 0;
    }
  }
</style>
