import { BlobReader, BlobWriter, ZipReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js'
import { inSlices, UNWATCHED, type Job } from './job'
import { FILE_LIMITS } from './limits'
import { Refusal, refusing } from './refusal'

export interface ZipEntry {
  readonly name: string
  readonly content: Blob
  /** On unless false. Pictures are already compressed. */
  readonly compress?: boolean
}

/** Each entry by name. It is unpacked, and checked against its size and checksum, when it is called. */
export type ZipContents = ReadonlyMap<string, () => Promise<Blob>>

// The browser's own compression streams do the work, a piece at a time.
const OPTIONS = { useWebWorkers: false }

export async function writeZip(entries: readonly ZipEntry[], job: Job = UNWATCHED): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter('application/zip'), { ...OPTIONS, signal: job.signal })
  await inSlices(entries, job, ({ name, content, compress = true }) =>
    zip.add(name, new BlobReader(content), compress ? {} : { level: 0 }),
  )
  return zip.close()
}

export function readZip(file: Blob, { signal }: Job = UNWATCHED): Promise<ZipContents> {
  return refusing('damaged', async () => {
    const zip = new ZipReader(new BlobReader(file), { ...OPTIONS, checkCrc32: true, signal })
    const contents = new Map<string, () => Promise<Blob>>()
    let [count, room] = [0, FILE_LIMITS.textBytes + FILE_LIMITS.zipGrowth * file.size]
    for await (const entry of zip.getEntriesGenerator()) {
      if (++count > FILE_LIMITS.zipEntries) throw new Refusal('parts')
      if ((room -= entry.uncompressedSize) < 0) throw new Refusal('unpacked')
      if (entry.encrypted) throw new Refusal('password')
      if (entry.directory) continue
      contents.set(entry.filename, () => refusing('damaged', () => entry.getData(new BlobWriter())))
    }
    return contents
  })
}
