import { open, readdir, rename, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'

const DRAFT = /^\..+\.\d+\.tmp$/

/** Makes a renaming last through a power cut. Some systems cannot open or sync a folder, and the file is whole anyway. */
async function syncFolder(folder: string): Promise<void> {
  await open(folder, 'r')
    .then((handle) => handle.sync().finally(() => handle.close()))
    .catch(() => {})
}

/** The names in a folder, once the drafts that a killed program left there are removed. */
export async function listWithoutDrafts(folder: string): Promise<string[]> {
  const names = await readdir(folder)
  for (const name of names) if (DRAFT.test(name)) await rm(join(folder, name), { force: true })
  return names.filter((name) => !DRAFT.test(name)).sort()
}

/** Replaces a file in one step, so that a kill or a full disk leaves the old one whole. */
export async function writeAtomically(path: string, content: Blob, mode?: number): Promise<void> {
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}.tmp`)
  try {
    const file = await open(draft, 'w', mode)
    try {
      await file.writeFile(new Uint8Array(await content.arrayBuffer()))
      await file.sync()
    } finally {
      await file.close()
    }
    await rename(draft, path)
  } catch (error) {
    await rm(draft, { force: true })
    throw error
  }
  await syncFolder(dirname(path))
}
