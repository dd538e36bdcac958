import type { ReadableAtom } from 'nanostores'
import { printers } from '../../browser/files/printers'
import { readers } from '../../browser/files/readers'
import { browserStore } from '../../browser/storage/store'
import { heightOf, widthOf } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { kindOf } from '../../core/board/kinds'
import { extentOfAll } from '../../core/board/placement'
import { looseDrawing } from '../../core/files/drawing'
import { writeExcalidrawLibrary, type NamedContents } from '../../core/files/excalidraw/write'
import { picturesOf as gatherPictures, type PageForm } from '../../core/files/export/gather-pictures'
import { addDrawings } from '../../core/files/import/add-drawings'
import { inTurn } from '../../core/files/import/importing'
import { inSlices, partOf, UNWATCHED, type Job } from '../../core/files/job'
import { wordNotices, type Notices } from '../../core/files/notices'
import { t } from '../../core/language/translate'
import { ownItems, type ItemStore, type SavedItem } from '../../core/storage/saved-items'
import { copiesFor, toCopy } from '../../editor/actions/add'
import { offsetTo } from '../../editor/actions/clipboard'
import { readShapes } from '../../editor/actions/copied-shapes'
import { pickFiles, saveFile } from '../files/local-disk'
import type { FilePorts } from '../files/ports'
import { confirm, openDialog } from '../kit/dialogs'
import type { MenuGroups } from '../kit/menu'
import { runTask, showError, toast } from '../kit/toasts'
import { ownRevision, panelTab } from './panel-state'
import { middleFor, takeUp } from './placing'
import { drawnShapes, hashesIn, itemFrom, itemsInFile } from './saved-shapes'

export interface Library {
  name(): string
  canEdit(): boolean
  /** Changes when its items, its name or the right to edit it may have. */
  readonly revision: ReadableAtom<unknown>
  readonly items: ItemStore
}

export type Entry = SavedItem & { readonly id: string }

const NAME_LETTERS = 60

export function myLibrary(): Library {
  const items = ownItems(browserStore)
  const changed = (): void => ownRevision.set(ownRevision.get() + 1)
  return {
    name: () => t('My library'),
    canEdit: () => true,
    revision: ownRevision,
    items: {
      ...items,
      put: (...all) => items.put(...all).then(changed),
      delete: (id) => items.delete(id).then(changed),
    },
  }
}

export async function entriesOf({ items }: Library, sort: 'shapes' | 'templates'): Promise<Entry[]> {
  return Array.from(await items.all(), ([id, item]) => ({ ...item, id }))
    .filter(({ isTemplate }) => !!isTemplate === (sort === 'templates'))
    .sort((a, b) => b.savedAt - a.savedAt)
}

/** A team's picture comes when someone who has it is online, so the wait can be cancelled. */
export async function picturesFrom(
  hashes: Set<string>,
  load: (hash: string) => Promise<Blob | undefined>,
  { signal }: Job,
): Promise<Map<string, Blob>> {
  const cancelled = new Promise<undefined>((resolve) =>
    signal.addEventListener('abort', () => resolve(undefined)),
  )
  const pictures = new Map<string, Blob>()
  for (const hash of hashes) {
    const picture = await Promise.race([load(hash), cancelled])
    signal.throwIfAborted()
    if (!picture) throw new Error(t('A picture has not reached this device yet. Try again when it has.'))
    pictures.set(hash, picture)
  }
  return pictures
}

export const picturesOf = ({ items }: Library, { id, shapes }: Entry, job: Job): Promise<Map<string, Blob>> =>
  picturesFrom(hashesIn(readShapes(shapes)), (hash) => items.picture(id, hash), job)

function tell(all: readonly Notices[]): void {
  const words = new Set(all.map(wordNotices).filter(Boolean))
  if (words.size > 0) toast([...words].join(' '), { sticky: true })
}

function showLibraries({ editor }: FilePorts): void {
  panelTab.set('library')
  editor.commands.run('shapes')
}

export async function saveSelection({ editor, pictures }: FilePorts, library: Library): Promise<void> {
  const shapes = toCopy(editor.board, editor.selection.now.shapes)
  const [first] = shapes
  if (!first) return
  const words = shapes
    .find(({ text }) => text.trim())
    ?.text.trim()
    .split('\n')[0]
  const name = [...(words ?? first.icon?.name ?? kindOf(first).name())].slice(0, NAME_LETTERS).join('')
  await runTask(t('Saving…'), async (job) => {
    const saved = itemFrom(name, shapes, await picturesFrom(hashesIn(shapes), pictures.get, job))
    const known = (await library.items.all()).get(saved.id)
    await library.items.put(saved.id, { ...saved.item, name: known?.name ?? name }, saved.pictures)
    editor.events.emit('announce', t('Saved in {library}.', { library: library.name() }))
  })
}

export async function saveAndShow(ports: FilePorts): Promise<void> {
  await saveSelection(ports, myLibrary())
  showLibraries(ports)
}

/** Adds an item to the board, under a screen point or at a free place, as one undo step. */
export async function place(ports: FilePorts, library: Library, entry: Entry, at?: Point): Promise<void> {
  const { editor } = ports
  const { board } = editor
  await runTask(t('Importing…'), async (job) => {
    const shapes = readShapes(entry.shapes)
    const [extent, pictures] = [extentOfAll(shapes), await picturesOf(library, entry, job)]
    if (!extent) throw new Error(t('Nothing was found.'))
    await inTurn(board, async () => {
      const middle = middleFor(editor, widthOf(extent), heightOf(extent), at)
      const { copies, outermost } = copiesFor(board, shapes, offsetTo(middle, shapes))
      await addDrawings(
        [{ ...looseDrawing(copies, pictures), source: 'meshboard' }],
        { board, put: ports.pictures.put },
        job,
      )
      takeUp(editor, outermost)
    })
  })
}

function rename({ items }: Library, { id, ...item }: Entry): void {
  const onname = (name: string): void => void items.put(id, { ...item, name }).catch(showError)
  void openDialog(() => import('../home/NameDialog.svelte'), { title: t('Rename'), name: item.name, onname })
}

async function copyTo(from: Library, entry: Entry, to: Library): Promise<void> {
  const { id, ...item } = entry
  await runTask(t('Saving…'), async (job) => to.items.put(id, item, await picturesOf(from, entry, job)))
}

async function remove(library: Library, { id }: Entry, name: string): Promise<void> {
  const message = t('It is removed from {library}. Copies on boards stay.', { library: library.name() })
  if (await confirm({ title: name, message, action: t('Delete'), danger: true }))
    await library.items.delete(id).catch(showError)
}

export const nameOf = ({ name }: Entry): string => name || t('Unnamed item')

export function menuOf(library: Library, entry: Entry, others: readonly Library[]): MenuGroups {
  const disabled = !library.canEdit()
  return [
    [{ label: t('Rename…'), disabled, run: () => rename(library, entry) }],
    others.map((other) => ({
      label: t('Copy to {library}', { library: other.name() }),
      disabled: !other.canEdit(),
      run: () => copyTo(library, entry, other),
    })),
    [{ label: t('Delete'), danger: true, disabled, run: () => remove(library, entry, nameOf(entry)) }],
  ]
}

async function importInto(
  { editor }: FilePorts,
  library: Library,
  files: readonly File[],
  job: Job,
): Promise<void> {
  for (const file of files) {
    try {
      const { items, notices } = await itemsInFile(file, editor.board, readers, partOf(job, 0, 0.5))
      await inSlices(items, partOf(job, 0.5, 1), ({ id, item, pictures }) =>
        library.items.put(id, item, pictures),
      )
      tell(notices)
    } catch (error) {
      job.signal.throwIfAborted()
      showError(
        t('“{name}” was not imported. {reason}', { name: file.name, reason: (error as Error).message }),
      )
    }
  }
}

export async function pickLibraries(ports: FilePorts, library: Library): Promise<void> {
  const files = await pickFiles('.excalidrawlib', true)
  await runTask(t('Importing…'), (job) => importInto(ports, library, files, job))
}

/** Library files that are dropped on the board go into My library. */
export async function takeLibraries(ports: FilePorts, files: readonly File[], job: Job): Promise<void> {
  await importInto(ports, myLibrary(), files, job)
  showLibraries(ports)
}

const pageAsPicture: PageForm = async (joined, image) =>
  (await printers.page?.(joined, image, image.width)) ?? null

export async function exportLibrary({ editor }: FilePorts, library: Library): Promise<void> {
  await runTask(t('Exporting…'), async (job) => {
    const [items, notices] = [[] as NamedContents[], {} as Notices]
    await inSlices(await entriesOf(library, 'shapes'), partOf(job, 0, 0.7), async (entry) => {
      const shapes = await drawnShapes(readShapes(entry.shapes), editor.board.measure)
      const blobs = await picturesOf(library, entry, job)
      const get = async (hash: string): Promise<Blob | undefined> => blobs.get(hash)
      const pictures = await gatherPictures(shapes, { get, pagesAs: pageAsPicture }, UNWATCHED, notices)
      items.push({ ...entry, shapes, pictures })
    })
    saveFile(
      await writeExcalidrawLibrary(items, partOf(job, 0.7, 1), notices),
      `${library.name()}.excalidrawlib`,
    )
    tell([notices])
    if (items.some(({ shapes }) => shapes.some(({ image, icon }) => image ?? icon)))
      toast(
        t('Excalidraw shows no pictures or icons from a library. Meshboard reads them back from the file.'),
        { sticky: true },
      )
  })
}
