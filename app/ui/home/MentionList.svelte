<!-- @component The unread comments that name this person. Each opens its board at the thread. -->
<script lang="ts">
  import { t } from '../../core/language/translate'
  import Avatar from '../sharing/Avatar.svelte'
  import { onceInView } from './in-view'
  import { linkToBoard } from './links'
  import { mentions } from './summaries'
  import { ago, titleOf } from './wording'

  const PAGE = 30
  let limit = $state(PAGE)
</script>

<ul>
  {#each $mentions.slice(0, limit) as { record, shape, comment, author, text, at } (`${record.id} ${shape} ${comment}`)}
    <li>
      <a href={linkToBoard(record, { shape, comment })}>
        <Avatar profile={{ name: author, color: 'blue' }} />
        <div>
          <p class="truncated">
            <strong><bdi>{author || t('Someone')}</bdi></strong>
            <span class="muted">· <bdi>{titleOf(record)}</bdi>{at ? ` · ${ago(at)}` : ''}</span>
          </p>
          <p class="text" dir="auto">{text}</p>
        </div>
      </a>
    </li>
  {/each}
</ul>
{#key limit}
  {#if limit < $mentions.length}<div {@attach onceInView(() => (limit += PAGE))}></div>{/if}
{/key}

<style>
  ul {
    display: grid;
    grid-template-columns: minmax(0, 860px);
    gap: var(--space-2);
    padding: 0;
    list-style: none;
  }

  a {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: var(--space-3);
    padding: var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface);
    color: inherit;
    text-decoration: none;
  }

  a:hover {
    border-color: var(--border-strong);
  }

  .text {
    max-height: 3lh;
    overflow: hidden;
    overflow-wrap: anywhere;
  }
</style>
