<!-- @component Home's places. A board's card can be dragged onto those that take one. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus'
  import { t } from '../../core/language/translate'
  import IconButton from '../kit/IconButton.svelte'
  import { sidebar } from './own-places'
  import { dragged, goTo, type Place } from './places'

  const { current, onchoose }: { current: Place | undefined; onchoose: () => void } = $props()
  let targetId = $state('')

  function choose({ id }: Place): void {
    goTo(id)
    onchoose()
  }

  function offer(event: DragEvent, place: Place): void {
    if (!$dragged || !place.take) return
    event.preventDefault()
    targetId = place.id
  }

  function drop(event: DragEvent, place: Place): void {
    targetId = ''
    if (!$dragged) return
    event.preventDefault()
    place.take?.($dragged)
  }
</script>

<nav aria-label={t('Places')}>
  {#each $sidebar as section (section.id)}
    <div>
      {#if section.label}
        <div class="heading row">
          <h2 class="muted truncated">{section.label}</h2>
          {#if section.add}<IconButton label={section.add.label} icon={Plus} onclick={section.add.run} />{/if}
        </div>
      {/if}
      {#each section.places as place (place.id)}
        <button
          type="button"
          class={['row', { nested: place.isNested, target: place.id === targetId }]}
          aria-current={place.id === current?.id ? 'page' : undefined}
          onclick={() => choose(place)}
          ondragover={(event) => offer(event, place)}
          ondragleave={() => (targetId = '')}
          ondrop={(event) => drop(event, place)}
        >
          <place.icon />
          <span class="label truncated"><bdi>{place.label}</bdi></span>
          {#if place.count}<span class={['count', { unread: place.isUnread }]}>{place.count}</span>{/if}
        </button>
      {/each}
    </div>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex: 1 0 auto;
    flex-direction: column;
    gap: var(--space-3);
  }

  .heading {
    --icon: 16px;
    justify-content: space-between;
    min-height: var(--control);
    padding-left: var(--space-3);
  }

  h2 {
    font-size: var(--text-small);
    font-weight: 600;
  }

  button {
    gap: var(--space-3);
    width: 100%;
    min-height: var(--control);
    margin-bottom: 2px;
    padding: 0 var(--space-3);
    border-radius: var(--radius);
    text-align: start;
  }

  button > :global(*) {
    pointer-events: none;
  }

  @media (hover: hover) {
    button:hover {
      background: var(--hover);
    }
  }

  button[aria-current] {
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 600;
  }

  .nested {
    padding-left: var(--space-6);
  }

  .target {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }

  .label {
    flex: 1;
  }

  .count {
    font-size: var(--text-small);
    font-variant-numeric: tabular-nums;
  }

  .unread {
    margin-right: -6px;
    padding: 1px 6px;
    border-radius: 99px;
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 600;
  }

  @media (forced-colors: active) {
    button[aria-current] {
      border: 1px solid;
    }
  }
</style>
