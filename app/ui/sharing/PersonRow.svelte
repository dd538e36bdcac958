<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Profile } from '../../core/sync/presence/profile'
  import Avatar from './Avatar.svelte'
  import { nameOf } from './wording'

  interface Props {
    profile?: Profile
    /** Goes under the name. */
    detail: string
    /** Goes at the end of the row. */
    children?: Snippet
  }

  const { profile, detail, children }: Props = $props()
</script>

<li>
  <Avatar {profile} />
  <div>
    <p class="name truncated"><bdi>{nameOf({ profile })}</bdi></p>
    <p class="detail muted">{detail}</p>
  </div>
  {@render children?.()}
</li>

<style>
  li {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }

  div {
    flex: 1;
    min-width: 0;
  }

  .name {
    font-weight: 500;
  }

  .detail {
    font-size: var(--text-small);
  }
</style>
