<script lang="ts">
  import Check from '@lucide/svelte/icons/check'
  import Search from '@lucide/svelte/icons/search'
  import { Command, computeCommandScore } from 'bits-ui'
  import { SECTIONS } from '../../editor/commands/command'
  import type { CommandTable } from '../../editor/commands/table'
  import { t } from '../../core/language/translate'
  import Dialog from '../kit/Dialog.svelte'
  import { isTouch } from '../kit/media'
  import { bySection } from './by-section'
  import { ICONS } from './icons'
  import Keys from './Keys.svelte'

  /** Letters scattered through a name score below this. */
  const LEAST_SCORE = 0.05

  const {
    commands,
    onchoose,
    onclose,
  }: { commands: CommandTable; onchoose: (id: string) => void; onclose: () => void } = $props()
  const listId = $props.id()
  let query = $state('')

  const usable = $derived(
    commands
      .all()
      .filter(({ id, section }) => section !== 'keyboard' && id !== 'help.palette' && commands.canRun(id)),
  )
  const sections = $derived.by(() => {
    if (!query.trim()) return bySection(usable)
    const matches = usable
      .map((command) => {
        const inSection = computeCommandScore(SECTIONS[command.section](), query.trim()) / 10
        return {
          command,
          score: Math.max(
            computeCommandScore(command.label(), query.trim(), command.keywords?.()),
            inSection,
          ),
        }
      })
      .filter(({ score }) => score > LEAST_SCORE)
      .sort((a, b) => b.score - a.score)
    return matches.length > 0
      ? [{ title: t('Matches'), commands: matches.map(({ command }) => command) }]
      : []
  })

  function choose(id: string): void {
    onchoose(id)
    onclose()
  }
</script>

<Dialog title={t('Find a command')} bare {onclose}>
  <Command.Root label={t('Find a command')} shouldFilter={false} vimBindings={false} loop class="palette">
    <div class="query row">
      <Search />
      <Command.Input
        bind:value={query}
        placeholder={t('Find a command')}
        aria-controls={listId}
        data-autofocus
      />
    </div>
    {#if sections.length === 0}<p class="muted" role="status">{t('No command has that name.')}</p>{/if}
    <Command.List id={listId} aria-label={t('Commands')} hidden={sections.length === 0}>
      {#each sections as section (section.title)}
        <Command.Group value={section.title}>
          <Command.GroupHeading>{section.title}</Command.GroupHeading>
          <Command.GroupItems>
            {#each section.commands as command (command.id)}
              {const Picture = $derived(ICONS[command.id])}
              <Command.Item value={command.id} onSelect={() => choose(command.id)}>
                <span class="icon">
                  {#if Picture}<Picture />{/if}
                </span>
                <span class="label">{command.label()}</span>
                {#if command.checked?.()}<Check /><span class="visually-hidden">{t('On')}</span>{/if}
                {#if command.keys?.[0] && !$isTouch}<Keys shortcut={command.keys[0]} />{/if}
              </Command.Item>
            {/each}
          </Command.GroupItems>
        </Command.Group>
      {/each}
    </Command.List>
  </Command.Root>
</Dialog>

<style>
  .query {
    gap: var(--space-3);
    padding: 0 var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  p {
    padding: var(--space-5);
    text-align: center;
  }

  .icon {
    display: flex;
    width: var(--icon);
  }

  .label {
    flex: auto;
  }

  :global(.palette) :global {
    input {
      flex: auto;
      min-width: 0;
      height: 52px;
      border: 0;
      outline: none;
      background: none;
      font-size: 1rem;
    }

    [data-command-list] {
      max-height: min(400px, 55dvh);
      padding: 0 var(--space-2) var(--space-2);
      overflow-y: auto;
    }

    [data-command-group-heading] {
      padding: var(--space-3) var(--space-2) var(--space-1);
      color: var(--muted);
      font-size: var(--text-small);
    }

    [data-command-item] {
      display: flex;
      align-items: center;
      gap: var(--space-3);
      min-height: var(--control);
      padding: 0 var(--space-2);
      border-radius: var(--radius);
      cursor: pointer;
    }

    [data-selected] {
      background: var(--hover);
    }
  }
</style>
