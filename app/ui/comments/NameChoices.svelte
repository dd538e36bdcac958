<!-- @component The people whose names fit what follows an `@`. The keyboard stays in the field that it serves. -->
<script lang="ts">
  import { t } from '../../core/language/translate'
  import Avatar from '../sharing/Avatar.svelte'

  interface Props {
    id: string
    names: readonly string[]
    active: string
    onchoose: (name: string) => void
  }

  const { id, names, active, onchoose }: Props = $props()
</script>

<div
  {id}
  role="listbox"
  aria-label={t('People')}
  {@attach (list) => list.scrollIntoView({ block: 'nearest' })}
>
  {#each names as name, index (name)}
    <button
      type="button"
      class="row"
      id="{id}-{index}"
      role="option"
      tabindex="-1"
      aria-selected={name === active}
      onclick={() => onchoose(name)}
    >
      <Avatar profile={{ name, color: 'grey' }} /><bdi class="truncated">{name}</bdi>
    </button>
  {/each}
</div>

<style>
  div {
    --avatar: 24px;
    padding: var(--space-1);
    border-radius: var(--radius);
    box-shadow: var(--shadow);
  }

  button {
    width: 100%;
    min-height: var(--control);
    padding-inline: var(--space-2);
    border-radius: 6px;
  }

  button:hover,
  [aria-selected='true'] {
    background: var(--hover);
  }
</style>
