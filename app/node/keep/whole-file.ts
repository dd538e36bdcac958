import { open, readdir, rename, rm, writeFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'

/** For whatever holds keys. */
export const PRIVATE = { file: 0o600, folder: 0o700 } as const

const DRAFT = /^\..+\.\d+\.draft$/

/** Makes a renaming last through a power cut. Windows cannot open a folder, and has no need to. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return
  const handle = await open(folder, 'r')
  await handle.sync().finally(() => handle.close())
}

/** Whenever the program or the disk gives out, the file is either as it was or all new. Resolves once it is on disk. */
export async function writeWholeFile(path: string, content: Blob, mode: number = PRIVATE.file): Promise<void> {
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}.draft`)
  try {
    const handle = await open(draft, 'w', mode)
    await writeFile(handle, new Uint8Array(await content.arrayBuffer()))
      .then(() => handle.sync())
      .finally(() => handle.close())
    await rename(draft, path)
  } catch (error) {
    await rm(draft, { force: true })
    throw error
  }
  await syncFolder(dirname(path))
}

/** The names in a folder, once the drafts that a killed program left there are removed. */
export async function listWholeFiles(folder: string): Promise<string[]> {
  const names = await readdir(folder)
  for (const name of names) if (DRAFT.test(name)) await rm(join(folder, name), { force: true })
  return names.filter((name) => !DRAFT.test(name)).sort()
}
