<!-- @component This person's dots on one shape, and the buttons that add and take one. -->
<script lang="ts">
  import Minus from '@lucide/svelte/icons/minus'
  import Plus from '@lucide/svelte/icons/plus'
  import type { Shape } from '../../core/board/shape'
  import { t } from '../../core/language/translate'
  import type { Voting } from '../../workshop/voting/voting'
  import IconButton from '../kit/IconButton.svelte'
  import { wordsOf } from '../workshop/wording'

  const { voting, shape }: { voting: Voting; shape: Shape } = $props()
  const { mine, open } = $derived(voting)
  const dots = $derived($mine.filter((id) => id === shape.id).length)
  const name = $derived(wordsOf(shape))
</script>

<div>
  {#if dots > 0}
    <IconButton
      label={t('Take a dot from “{name}”', { name })}
      icon={Minus}
      data-repeats
      onclick={() => voting.removeDot(shape.id)}
    />
    <strong role="status">{dots}</strong>
  {/if}
  <IconButton
    label={t('Put a dot on “{name}”', { name })}
    icon={Plus}
    disabled={$open?.spec.kind !== 'dots' || $mine.length >= $open.spec.budget}
    data-repeats
    onclick={() => voting.addDot(shape.id)}
  />
</div>

<style>
  div {
    display: flex;
    flex: none;
    align-items: center;
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
    pointer-events: auto;
  }

  strong {
    min-width: 22px;
    border-radius: 11px;
    background: var(--accent);
    color: var(--on-accent);
    line-height: 22px;
    text-align: center;
  }
</style>
