<script lang="ts">
  import type { CommandTable } from '../../editor/commands/table'
  import { t } from '../../core/language/translate'
  import Dialog from '../kit/Dialog.svelte'
  import { bySection } from './by-section'
  import Keys from './Keys.svelte'

  interface Sheet {
    readonly title: string
    readonly rows: readonly (readonly [label: string, shortcut: string])[]
  }

  const { commands, onclose }: { commands: CommandTable; onclose: () => void } = $props()

  const withPointer: Sheet = {
    title: t('With a pointer'),
    rows: [
      [t('Pan'), `Space+${t('Drag')}`],
      [t('Zoom'), `Mod+${t('Wheel')}`],
      [t('Add to the selection'), `Shift+${t('Click')}`],
      [t('Keep proportions or angle'), `Shift+${t('Drag')}`],
      [t('Drag a copy'), `Alt+${t('Drag')}`],
      [t('Write, or enter a group'), t('Double-click')],
      [t('Turn a stroke into a shape'), t('Hold still')],
    ],
  }

  const sheets: Sheet[] = $derived(
    bySection(commands.all().filter(({ keys }) => keys?.length)).map(({ title, commands }) => ({
      title,
      rows: commands.map((command) => [command.label(), command.keys?.[0] ?? '']),
    })),
  )
</script>

<Dialog title={t('Keyboard shortcuts')} size="large" {onclose}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to be able to scroll it) -->
  <div class="scroller" tabindex="0" role="group" aria-label={t('Keyboard shortcuts')} data-autofocus>
    <div class="columns">
      {#each sheets.toSpliced(2, 0, withPointer) as { title, rows } (title)}
        <h3>{title}</h3>
        <dl>
          {#each rows as [label, shortcut] (label)}
            <div class="row">
              <dt>{label}</dt>
              <dd><Keys {shortcut} /></dd>
            </div>
          {/each}
        </dl>
      {/each}
    </div>
  </div>
</Dialog>

<style>
  .scroller {
    margin-inline: calc(-1 * var(--space-3));
    padding-inline: var(--space-3);
    overflow-y: auto;
    outline: none;
  }

  .columns {
    columns: 250px;
    gap: var(--space-6);
  }

  h3 {
    padding-bottom: var(--space-1);
    color: var(--accent);
    font-size: inherit;
    break-after: avoid;
  }

  dl {
    margin-bottom: var(--space-4);
  }

  .row {
    justify-content: space-between;
    padding-block: 3px;
    break-inside: avoid;
  }
</style>
