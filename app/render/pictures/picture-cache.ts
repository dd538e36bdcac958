import { blobsOf, type ImageRef } from '../../core/board/shape'
import { fullWidthOf, type DecodePicture, type PictureRef } from './decode'
import type { Absence } from './placeholder'

/** Calls `onAbsent` if the picture is not on this device, and then waits for it or rejects. */
export type LoadPicture = (hash: string, onAbsent: () => void) => Promise<Blob>

type Source =
  | { readonly state: 'loading'; readonly since: number }
  | { readonly state: 'loaded'; readonly blob: Blob }
  | { readonly state: 'failed'; readonly since: number }

interface Load {
  readonly blob: Promise<Blob>
  /** Resolves if the blob turns out not to be on this device. */
  readonly absent?: Promise<void>
}

interface Entry {
  readonly image: ImageRef
  source: Source
  absence: Absence | undefined
  /** By width, which is a power of two or the picture's full width. */
  readonly sizes: Map<number, ImageBitmap>
  readonly wanted: Set<number>
  /** The shapes that were painted without the size that they need. */
  readonly waiting: Set<string>
}

const MAX_BYTES = 96 * 2 ** 20
const MIN_WIDTH = 32
/** A full-size photo is in memory while it is decoded. */
const MAX_DECODING = 2
/** A picture that takes longer to load is on its way from a peer, and nothing waits for it. */
const LOAD_PATIENCE_MILLISECONDS = 1000
const RETRY_MILLISECONDS = 10_000

const bytesOf = ({ width, height }: ImageBitmap): number => width * height * 4

/** Pictures decoded at the sizes that they are shown at. */
export class PictureCache {
  /** Least recently used first. */
  private readonly entries = new Map<string, Entry>()
  private readonly loads = new Map<string, Load>()
  private readonly decoding = new Set<Entry>()
  private bytes = 0

  constructor(
    private readonly load: LoadPicture,
    private readonly decodePicture: DecodePicture,
    /** Called with the shapes to paint again. */
    private readonly onAssetLoaded: (shapeIds: readonly string[]) => void,
    private readonly isInView: (shapeId: string) => boolean,
  ) {}

  /** Whether a picture is about to arrive. */
  get isBusy(): boolean {
    const isRecent = ({ source }: Entry): boolean =>
      source.state === 'loading' && performance.now() - source.since < LOAD_PATIENCE_MILLISECONDS
    return this.decoding.size > 0 || [...this.entries.values()].some(isRecent)
  }

  /** The picture at the size that suits a width. Until that is decoded, any other size or none. */
  get(image: PictureRef, shownWidth: number, shapeId: string): ImageBitmap | undefined {
    const entry = this.entryFor(image)
    const width = 2 ** Math.ceil(Math.log2(Math.max(shownWidth, MIN_WIDTH)))
    const ready = entry.sizes.get(this.capped(entry, width))
    if (ready) return ready
    entry.waiting.add(shapeId)
    entry.wanted.add(width)
    this.decodeNext()
    return entry.sizes.get(Math.max(...entry.sizes.keys()))
  }

  /** Why a picture cannot be shown, if that is known. */
  absenceOf({ blob }: ImageRef): Absence | undefined {
    return this.entries.get(blob)?.absence
  }

  /** Frees the least recently used pictures. Their arrival must not lead to it, or they could evict each other for ever. */
  trim(limit = MAX_BYTES): void {
    for (const { sizes } of this.entries.values()) {
      if (this.bytes <= limit) return
      for (const bitmap of sizes.values()) {
        this.bytes -= bytesOf(bitmap)
        bitmap.close()
      }
      sizes.clear()
    }
  }

  /** For when pictures are being added, since preparing those takes memory too. */
  makeRoom(): void {
    this.trim(MAX_BYTES / 2)
  }

  clear(): void {
    this.trim(0)
    this.entries.clear()
    this.loads.clear()
  }

  private capped({ source, image }: Entry, width: number): number {
    return source.state === 'loaded' ? Math.min(width, fullWidthOf(source.blob, image)) : width
  }

  private entryFor(image: PictureRef): Entry {
    const key = image.blob + (image.tile ?? '')
    const known = this.entries.get(key)
    const isDue =
      known?.source.state === 'failed' && performance.now() - known.source.since > RETRY_MILLISECONDS
    const entry = known && !isDue ? known : this.fetch(image, known)
    this.entries.delete(key)
    this.entries.set(key, entry)
    return entry
  }

  private fetch(image: ImageRef, { waiting = new Set(), absence }: Partial<Entry> = {}): Entry {
    const source = { state: 'loading', since: performance.now() } as const
    const entry: Entry = { image, source, absence, sizes: new Map(), wanted: new Set(), waiting }
    const loads = blobsOf(entry).map((hash) => {
      const { blob, absent } = this.loadOnce(hash)
      void absent?.then(() => {
        if (entry.source !== source) return
        this.explain(entry, 'awaited')
        // What was asked for last comes first, and no page shows without the parts.
        if (hash !== image.blob) this.load(hash, () => {}).catch(() => {})
      })
      return blob
    })
    Promise.all(loads).then(
      (blobs) => {
        entry.source = { state: 'loaded', blob: new Blob(blobs, { type: blobs[0]?.type }) }
        this.decodeNext()
      },
      () => this.fail(entry, 'awaited'),
    )
    return entry
  }

  /** The pages of a PDF share blobs, which would otherwise be in memory once for each. */
  private loadOnce(hash: string): Load {
    let load = this.loads.get(hash)
    if (!load) {
      let onAbsent!: () => void
      load = { absent: new Promise((resolve) => (onAbsent = resolve)), blob: this.load(hash, onAbsent) }
      const { blob } = load
      blob.then(
        () => this.loads.set(hash, { blob }),
        () => this.loads.delete(hash),
      )
      this.loads.set(hash, load)
    }
    return load
  }

  /** The placeholder stays. */
  private fail(entry: Entry, absence: Absence): void {
    entry.source = { state: 'failed', since: performance.now() }
    this.explain(entry, absence)
  }

  private explain(entry: Entry, absence: Absence): void {
    const isNews = entry.absence !== absence
    entry.absence = absence
    this.onAssetLoaded(isNews ? [...entry.waiting] : [])
  }

  private decodeNext(): void {
    if (this.decoding.size >= MAX_DECODING) return
    const due = [...this.entries.values()].filter(
      (next) => next.source.state === 'loaded' && next.wanted.size > 0 && !this.decoding.has(next),
    )
    // What lies around the view is painted last, and can wait.
    const entry = due.findLast(({ waiting }) => [...waiting].some(this.isInView)) ?? due.at(-1)
    if (entry?.source.state === 'loaded') void this.decode(entry, entry.source.blob)
  }

  private async decode(entry: Entry, blob: Blob): Promise<void> {
    // Sizes that a zoom has passed through are skipped. A shape that still needs one asks again.
    const width = this.capped(entry, [...entry.wanted].at(-1) ?? MIN_WIDTH)
    this.decoding.add(entry)
    const bitmap = await this.decodePicture(blob, entry.image, width).catch(() => null)
    this.decoding.delete(entry)
    entry.wanted.clear()
    if (bitmap) {
      entry.absence = undefined
      entry.sizes.set(width, bitmap)
      this.bytes += bytesOf(bitmap)
      this.onAssetLoaded([...entry.waiting])
      entry.waiting.clear()
    } else this.fail(entry, 'unreadable')
    this.decodeNext()
  }
}
