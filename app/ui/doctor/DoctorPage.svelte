<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check'
  import CircleX from '@lucide/svelte/icons/circle-x'
  import Hourglass from '@lucide/svelte/icons/hourglass'
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import { t } from '../../core/language/translate'
  import Page from '../join-code/Page.svelte'
  import Button from '../kit/Button.svelte'
  import { runChecks, type Finding } from './checks'

  const grades = {
    good: { icon: CircleCheck, label: t('Fine') },
    warning: { icon: TriangleAlert, label: t('Warning') },
    fault: { icon: CircleX, label: t('Fault') },
    checking: { icon: Hourglass, label: t('Checking…') },
  }
  let checks = $state.raw(runChecks())
</script>

{#snippet row(title: string, grade: Finding['grade'] | 'checking', text: string, look = grades[grade])}
  <li aria-label={title}>
    <span class={grade} role="img" aria-label={look.label}><look.icon /></span>
    <div>
      <h2>{title}</h2>
      <p class="muted">{text}</p>
    </div>
  </li>
{/snippet}

<Page title={t('Check this setup')} width={620}>
  <p>{t('Open this page on the device that has trouble.')}</p>
  <ul class="stack" aria-live="polite">
    {#each checks as { title, finding } (finding)}
      {#await finding}
        {@render row(title, 'checking', t('Checking…'))}
      {:then { grade, text }}
        {@render row(title, grade, text)}
      {:catch error}
        {@render row(title, 'fault', String(error))}
      {/await}
    {/each}
  </ul>
  <div><Button onclick={() => (checks = runChecks())}>{t('Check again')}</Button></div>
</Page>

<style>
  ul {
    padding: 0;
  }

  li {
    --icon: 22px;
    display: flex;
    gap: var(--space-3);
    padding-top: var(--space-3);
    border-top: 1px solid var(--border);
  }

  h2 {
    font-size: var(--text-large);
    font-weight: 600;
  }

  .good {
    color: var(--success);
  }

  .warning {
    color: var(--warning);
  }

  .fault {
    color: var(--danger);
  }
</style>
