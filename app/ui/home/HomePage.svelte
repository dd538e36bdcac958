<!-- @component The page that lists this browser's boards. No board is open in it. -->
<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open'
  import LayoutTemplate from '@lucide/svelte/icons/layout-template'
  import MenuIcon from '@lucide/svelte/icons/menu'
  import Plus from '@lucide/svelte/icons/plus'
  import Search from '@lucide/svelte/icons/search'
  import X from '@lucide/svelte/icons/x'
  import { t } from '../../core/language/translate'
  import Keys from '../commands/Keys.svelte'
  import { pickFiles } from '../files/local-disk'
  import Button from '../kit/Button.svelte'
  import { openDialogs } from '../kit/dialogs'
  import IconButton from '../kit/IconButton.svelte'
  import { isTouch } from '../kit/media'
  import { toast } from '../kit/toasts'
  import { showFailure } from '../saving/failure'
  import { openNewBoard } from '../saving/navigation'
  import { openTeams } from '../teams/page-teams'
  import { restoreBackupFile } from './backup'
  import { isBackup } from './backup-file'
  import BackupBar from './BackupBar.svelte'
  import { boards, changeBoards, refreshBoards } from './boards'
  import { sidebar } from './own-places'
  import { BIN, keepPosition, position, searchFor } from './places'
  import PlaceView from './PlaceView.svelte'
  import Sidebar from './Sidebar.svelte'
  import { forgetSummaries } from './summaries'

  /** `openFile` makes a new board of a file, and goes to it. */
  const { openFile }: { openFile: (file: File) => Promise<void> } = $props()
  const { teams } = openTeams
  const places = $derived($sidebar.flatMap((section) => section.places))
  const place = $derived(places.find(({ id }) => id === $position.place) ?? places[0])
  const searchLabel = $derived(place?.id === BIN ? t('Search the bin') : t('Search titles and contents'))
  /** On a phone, the sidebar takes the place of the boards while it is shown. */
  let showsSidebar = $state(false)
  let field: HTMLInputElement
  let list = $state<HTMLElement>()

  const newBoard = (): unknown => (place?.newBoard ?? openNewBoard)()

  const restore = (file: File): Promise<void> =>
    changeBoards(() => restoreBackupFile(file).finally(forgetSummaries))

  /** Backups are restored, and any other file opens as a new board. */
  async function take(files: readonly File[]): Promise<void> {
    const others: File[] = []
    for (const file of files) {
      if (await isBackup(file)) await restore(file)
      else others.push(file)
    }
    if (others.length > 1)
      toast(t('Each file opens as a board of its own, so drop one at a time.'), { tone: 'error' })
    else if (others[0]) await openFile(others[0])
  }

  function acceptFiles(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return
    event.preventDefault()
    if (event.type === 'drop') take([...event.dataTransfer.files]).catch(showFailure)
  }

  function onkeydown(event: KeyboardEvent): void {
    const isTaken = (event.target as Element).closest('input, textarea, select, [role=menu]')
    if (isTaken || $openDialogs.length > 0 || event.ctrlKey || event.metaKey || event.altKey) return
    if (event.key === '/') field.select()
    else if (event.key.toLowerCase() === 'n' && !event.repeat) newBoard()
    else return
    event.preventDefault()
  }

  function onSearchKey({ key }: KeyboardEvent): void {
    const first = list?.querySelector<HTMLElement>('li a')
    if (key === 'Escape') searchFor('')
    else if (key === 'ArrowDown') first?.focus()
    // A phone's search key is for putting the keyboard away.
    else if (key === 'Enter' && $isTouch) field.blur()
    else if (key === 'Enter' && $position.query.trim()) first?.click()
  }

  $effect(() => position.listen(() => list?.scrollTo(0, 0)))
</script>

<svelte:head><title>{t('Home')} · Meshboard</title></svelte:head>
<svelte:window
  onfocus={refreshBoards}
  onpageshow={({ persisted }) => persisted && refreshBoards()}
  onclickcapture={() => $position.query !== history.state?.query && keepPosition()}
  ondragover={acceptFiles}
  ondrop={acceptFiles}
  {onkeydown}
/>

<div class={['home', { 'shows-sidebar': showsSidebar }]}>
  <header>
    <div class="brand row">
      <span class="toggle">
        <IconButton
          label={t('Places')}
          icon={showsSidebar ? X : MenuIcon}
          aria-expanded={showsSidebar}
          onclick={() => (showsSidebar = !showsSidebar)}
        />
      </span>
      <img src="./logo.svg" alt="" width="26" height="26" />
      <span class="truncated">Meshboard</span>
    </div>
    <div class="search" role="search">
      <Search />
      <input
        bind:this={field}
        class="input"
        type="search"
        autocomplete="off"
        aria-label={searchLabel}
        aria-keyshortcuts="/"
        placeholder={searchLabel}
        bind:value={() => $position.query, searchFor}
        onfocus={() => (showsSidebar = false)}
        onkeydown={onSearchKey}
      />
      {#if !$isTouch && !$position.query}<span class="key" aria-hidden="true">
          <Keys shortcut="/" />
        </span>{/if}
    </div>
    <div class="actions row">
      <IconButton
        label={t('Open a file…')}
        icon={FolderOpen}
        onclick={() => pickFiles('').then(take).catch(showFailure)}
      />
      <IconButton
        label={t('New board from a template')}
        icon={LayoutTemplate}
        onclick={() => location.assign('new?template')}
      />
      <Button variant="primary" icon={Plus} aria-keyshortcuts="N" onclick={newBoard}>
        {t('New board')}
      </Button>
    </div>
  </header>

  <aside aria-label={t('Places and backups')}>
    <Sidebar current={place} onchoose={() => (showsSidebar = false)} />
    <BackupBar hasBoards={$boards.length + $teams.length > 0} {restore} />
  </aside>

  <main bind:this={list}>
    {#if place}{#key place.id}<PlaceView {place} query={$position.query} />{/key}{/if}
  </main>
</div>

<style>
  .home {
    --sidebar: 272px;
    position: fixed;
    inset: env(safe-area-inset-top) env(safe-area-inset-right) 0 env(safe-area-inset-left);
    display: grid;
    grid-template: auto minmax(0, 1fr) / var(--sidebar) minmax(0, 1fr);
  }

  header {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: var(--sidebar) minmax(0, 520px) auto;
    align-items: center;
    padding: var(--space-3) var(--space-5) var(--space-3) 0;
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }

  .brand {
    gap: 10px;
    min-width: 0;
    padding-left: 20px;
    font-size: var(--text-large);
    font-weight: 600;
    letter-spacing: -0.01em;
  }

  .toggle {
    display: none;
  }

  .search {
    position: relative;
    display: flex;
    align-items: center;
    margin-inline: var(--space-5) var(--space-3);
  }

  .search > :global(:not(input)) {
    position: absolute;
    margin-inline: 10px;
    color: var(--muted);
    pointer-events: none;
  }

  input {
    padding-left: 36px;
    background: var(--canvas);
  }

  .key {
    right: 0;
  }

  .actions {
    justify-content: end;
  }

  aside {
    display: flex;
    flex-direction: column;
    gap: var(--space-4);
    padding: var(--space-4) var(--space-3) max(var(--space-4), env(safe-area-inset-bottom));
    border-right: 1px solid var(--border);
    background: var(--surface);
    overflow: auto;
  }

  main {
    position: relative;
    padding: var(--space-5);
    overflow: auto;
  }

  @media (max-width: 719px) {
    .home {
      grid-template-columns: minmax(0, 1fr);
    }

    header {
      grid-template-columns: minmax(0, 1fr) auto;
      gap: var(--space-2);
      padding: var(--space-2) var(--space-3) var(--space-3);
    }

    .brand {
      gap: var(--space-1);
      padding: 0;
    }

    .brand .truncated,
    .shows-sidebar main,
    .home:not(.shows-sidebar) aside {
      display: none;
    }

    .toggle {
      display: flex;
    }

    .search {
      grid-area: 2 / 1 / 3 / 3;
      margin: 0;
    }

    .actions {
      gap: var(--space-1);
    }

    aside {
      border: 0;
    }

    main {
      padding: var(--space-3);
    }
  }
</style>
