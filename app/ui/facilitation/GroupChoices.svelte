<!-- @component Everyone who is here, each with the choice of their group. -->
<script lang="ts">
  import { t } from '../../core/language/translate'
  import type { Groups } from '../../workshop/breakouts/breakouts'
  import type { Participant } from '../../workshop/room-state'
  import Avatar from '../sharing/Avatar.svelte'
  import ManyPeople from '../sharing/ManyPeople.svelte'
  import { nameOf } from '../sharing/wording'

  interface Props {
    people: readonly Participant[]
    frames: readonly { readonly id: string; readonly name: string }[]
    groups: Groups
    onassign: (subject: string, frame: string | null) => void
  }

  const { people, frames, groups, onassign }: Props = $props()
</script>

<div>
  <ManyPeople {people} called={(profile) => nameOf({ profile })}>
    {#snippet children(shown)}
      {#each shown as person (person.subject)}
        <label class="row">
          <Avatar profile={person} />
          <bdi class="truncated">{nameOf({ profile: person })}</bdi>
          <select
            class="input"
            aria-label={nameOf({ profile: person })}
            bind:value={() => groups.get(person.subject) ?? null, (frame) => onassign(person.subject, frame)}
          >
            {#each frames as { id, name } (id)}<option value={id}>{name}</option>{/each}
            <option value={null}>{t('No group')}</option>
          </select>
        </label>
      {/each}
    {/snippet}
  </ManyPeople>
  {#if people.length === 0}<p class="muted">{t('Nobody else is here yet.')}</p>{/if}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }

  bdi {
    flex: 1;
  }

  select {
    flex: none;
    width: 45%;
  }
</style>
