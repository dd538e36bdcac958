<script lang="ts">
  import Smile from '@lucide/svelte/icons/smile'
  import { t } from '../../core/language/translate'
  import type { Presenting } from '../../workshop/presenting/presenting'
  import { REACTIONS } from '../../workshop/room-state'
  import { chromeMode } from '../chrome/panels'
  import IconButton from '../kit/IconButton.svelte'
  import { isCompact } from '../kit/media'
  import Popover from '../kit/Popover.svelte'

  const { presenting }: { presenting: Presenting } = $props()
  const { roomState, hands } = $derived(presenting)
  const { own, others } = $derived(roomState)
  const isRaised = $derived($own.handSince !== undefined)

  function react(reaction: (typeof REACTIONS)[number], close: () => void): void {
    own.set({ ...$own, reaction, reactedAt: roomState.now() })
    // On a phone the choices cover the slide.
    if ($isCompact) close()
  }
</script>

{#if $others.length > 0 && $chromeMode === 'full'}
  <div class="island buttons">
    <Popover label={t('React')} side="left">
      {#snippet trigger(props)}<IconButton {...props} label={t('React')} icon={Smile} />{/snippet}
      {#snippet children(close)}
        <div class="choices">
          {#each REACTIONS as reaction (reaction)}
            <button type="button" onclick={() => react(reaction, close)}>
              {reaction}
            </button>
          {/each}
        </div>{/snippet}
    </Popover>
    <IconButton
      label={t('Raise hand')}
      shortcut="Shift+U"
      pressed={isRaised}
      onclick={() => hands.setRaised(!isRaised)}
    >
      <span class="hand">✋</span>
    </IconButton>
  </div>
{/if}

<style>
  .buttons {
    flex-direction: column;
  }

  /* The outline of a hand is the panning tool's. */
  .hand {
    font-size: var(--icon);
  }

  .choices {
    display: grid;
    grid-template-columns: repeat(4, 44px);
  }

  button {
    height: 44px;
    border-radius: var(--radius);
    font-size: 24px;
  }

  button:hover {
    background: var(--hover);
  }
</style>
