import { open, rename, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'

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
}
