<!-- @component Shows a list of people whole, or in a hall the first of them with a field that finds the rest. -->
<script lang="ts" generics="Person">
  import type { Snippet } from 'svelte'
  import { t } from '../../core/language/translate'
  import Field from '../kit/Field.svelte'

  interface Props {
    people: readonly Person[]
    called: (person: Person) => string
    children: Snippet<[readonly Person[]]>
  }

  const MOST_SHOWN = 40

  const { people, called, children }: Props = $props()
  let query = $state('')
  const sought = $derived(query.trim().toLowerCase())
  const found = $derived(sought ? people.filter((one) => called(one).toLowerCase().includes(sought)) : people)
</script>

{#if people.length > MOST_SHOWN || query}
  <Field type="search" label={t('Find a person')} bind:value={query} />
{/if}
{@render children(found.slice(0, MOST_SHOWN))}
{#if found.length > MOST_SHOWN}
  <p class="muted">{t('and {count} more', { count: found.length - MOST_SHOWN })}</p>
{:else if sought && found.length === 0}
  <p class="muted" role="status">{t('Nobody else here has that name.')}</p>
{/if}
