import { t } from '../../core/language/translate'
import { openDialog } from '../kit/dialogs'
import { runTask, toast } from '../kit/toasts'
import type * as Exporting from './exporting'
import type * as Importing from './importing'
import { saveFile } from './local-disk'
import type { FilePorts } from './ports'

export function unfetched(cause: unknown): never {
  throw new Error(
    t('This part of Meshboard could not be fetched. Keep drawing, and reload when the server is back.'),
    { cause },
  )
}

export const loadImporting = (): Promise<typeof Importing> => import('./importing').catch(unfetched)
export const loadExporting = (): Promise<typeof Exporting> => import('./exporting').catch(unfetched)

/** Readies what reads a file, side by side. A failure is reported when it is needed. */
export function prepareImport(): void {
  import('../../browser/files/read-in-worker').then(({ expectFile }) => expectFile()).catch(() => {})
  loadImporting().catch(() => {})
}

export async function takeFiles(
  ports: FilePorts,
  files: readonly File[],
  how: Importing.Arrival,
): Promise<void> {
  if (files.length === 0) return
  await runTask(t('Importing…'), async (task) => (await loadImporting()).takeFiles(ports, files, how, task))
}

function runExport(ports: FilePorts, order: Exporting.ExportOrder): Promise<File | undefined> {
  return runTask(t('Exporting…'), async (task) => (await loadExporting()).exportFile(ports, order, task))
}

export async function download(ports: FilePorts, order: Exporting.ExportOrder): Promise<void> {
  const file = await runExport(ports, order)
  if (file) saveFile(file, file.name)
}

export async function copyPng(ports: FilePorts, order: Omit<Exporting.ExportOrder, 'format'>): Promise<void> {
  const exporting = runExport(ports, { ...order, format: 'png' })
  try {
    // Safari allows the write only at once, so it is handed a promise. On plain http there is no clipboard.
    const item = new ClipboardItem({
      'image/png': exporting.then((file) => file ?? Promise.reject(new Error())),
    })
    await navigator.clipboard.write([item])
    toast(t('Copied as a picture.'), { tone: 'success' })
  } catch {
    const picture = await exporting
    if (picture) await openDialog(() => import('./CopyPictureDialog.svelte'), { picture })
  }
}
