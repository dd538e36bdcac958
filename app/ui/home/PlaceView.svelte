<!-- @component What Home shows for one place, or for a search. -->
<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import Search from '@lucide/svelte/icons/search'
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import Menu from '../kit/Menu.svelte'
  import { deleteForever } from './board-menu'
  import BoardGrid from './BoardGrid.svelte'
  import { boards, listingFailure } from './boards'
  import { BIN, type Place } from './places'
  import { searchBoards, termsOf } from './search'
  import { summaries } from './summaries'

  const { place, query }: { place: Place; query: string } = $props()
  const terms = $derived(termsOf(query))
  const isSearch = $derived(terms.length > 0)
  const isBin = $derived(place.id === BIN)
  const records = $derived.by(() => {
    const here = $boards.filter(({ binnedAt }) => (binnedAt !== null) === isBin)
    return isSearch ? searchBoards(here, $summaries.byBoard, terms) : here.filter((one) => place.holds?.(one))
  })
  const Picture = $derived(isSearch ? Search : place.icon)
</script>

<div class="heading row">
  <h1 class="truncated" dir="auto">{isSearch && !isBin ? t('Search results') : place.label}</h1>
  {#if isSearch}
    <p class="muted" role="status">
      {t('{count, plural, one {# board} other {# boards}}', { count: records.length })}
    </p>
  {:else if isBin}
    <Button disabled={records.length === 0} onclick={() => deleteForever(records)}>{t('Empty bin')}</Button>
  {:else if place.menu}
    <Menu label={place.label} groups={place.menu}>
      {#snippet trigger(props)}
        <IconButton {...props} label={t('Actions for {title}', { title: place.label })} icon={Ellipsis} />
      {/snippet}
    </Menu>
  {/if}
</div>

{#if isSearch && $summaries.waiting > 0}
  <p class="note muted">
    {t('Still reading {count, plural, one {# board} other {# boards}}…', { count: $summaries.waiting })}
  </p>
{:else if isSearch && $summaries.failed > 0}
  <p class="note muted">
    {t('The contents of {count, plural, one {# board} other {# boards}} could not be searched.', {
      count: $summaries.failed,
    })}
  </p>
{/if}

{#if place.view && !isSearch}<place.view.component {...place.view.props} />{/if}

{#if $listingFailure}
  <p class="empty" role="alert">{$listingFailure}</p>
{:else if records.length > 0}
  <BoardGrid {records} {terms} />
{:else if isSearch ? $summaries.waiting === 0 : place.emptyText}
  <div class="empty stack muted">
    <Picture />
    <p>{isSearch ? t('No board has “{query}” in its title or contents.', { query }) : place.emptyText}</p>
  </div>
{/if}

<style>
  .heading {
    gap: var(--space-3);
    min-height: var(--control);
    margin-bottom: var(--space-4);
  }

  h1 {
    font-size: var(--text-title);
    font-weight: 600;
    letter-spacing: -0.01em;
  }

  .note {
    margin-bottom: var(--space-3);
  }

  .empty {
    --icon: 32px;
    align-items: center;
    max-width: 44ch;
    margin: 16vh auto 0;
    text-align: center;
    text-wrap: balance;
    overflow-wrap: anywhere;
  }
</style>
