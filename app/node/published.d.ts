// The package's types. They stand alone, so that a script needs none of the app's, and index.ts checks them against the code.

export interface Point {
  readonly x: number
  readonly y: number
}

export type Route = 'straight' | 'curved' | 'elbow'

/** Where an arrow's end is tied. */
export interface Binding {
  readonly shape: string
  /** In shares of the shape's width and height. */
  readonly anchor: Point
  /** The end sits on the anchor. Otherwise it points at the anchor and stops at the outline. */
  readonly exact: boolean
}

/** Fields as in a `.meshboard` file. Those that are not listed here are checked when the shape is added. */
export interface NewShape {
  readonly type: string
  readonly id?: string
  readonly x?: number
  readonly y?: number
  readonly width?: number
  readonly height?: number
  readonly text?: string
  /** In place of `text`. */
  readonly markdown?: string
  /** The id of its container. */
  readonly frame?: string | null
  /** A plain id ties the end to that shape's outline. */
  readonly start?: Binding | string | null
  readonly end?: Binding | string | null
  readonly route?: Route
  /** A table's cells, row by row. */
  readonly rows?: readonly (readonly string[])[]
  readonly [field: string]: unknown
}

export interface ShapeSummary {
  readonly id: string
  readonly type: string
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
  readonly text?: string
  /** The text with its formatting. */
  readonly markdown?: string
  /** The id of its container. */
  readonly frame?: string
  /** The ids of the shapes that an arrow's ends are tied to. */
  readonly start?: string
  readonly end?: string
  readonly route?: Route
  /** A line or an arrow as it is drawn, on the board. */
  readonly path?: Point[]
  /** A table's cells. */
  readonly rows?: string[][]
  /** A note's tags, and whoever it is given to. */
  readonly tags?: readonly string[]
  readonly person?: string
  /** A topic whose branch is hidden. */
  readonly folded?: true
}

export interface Change {
  readonly added: string[]
  readonly updated: string[]
  readonly removed: string[]
  /** It was made here. */
  readonly local: boolean
}

export interface BoardStatus {
  readonly state: 'DISCONNECTED' | 'CONNECTING' | 'HANDSHAKING' | 'SYNCED'
  readonly role: 'viewer' | 'editor' | 'owner'
  readonly saved: boolean
  /** The server holds every change and picture that this device has. */
  readonly held: boolean
  readonly peers: { name: string; via: 'direct' | 'relay' }[]
}

export type Format = 'meshboard' | 'excalidraw' | 'svg' | 'png' | 'pdf' | 'markdown' | 'csv'

export interface Waiting {
  /** Gives up the wait. After `AbortSignal.timeout`, the error is a `BoardError` that says what was lacking. */
  readonly signal?: AbortSignal
  /** Hears what is being waited for, in a few words, whenever that changes. */
  onProgress?(step: string): void
}

export interface OpenOptions extends Waiting {
  /** What others see the script as. */
  readonly name?: string
  /** For a server that has one. */
  readonly accessCode?: string
  /** Goes on without the pictures that neither the server nor anyone online gives. */
  readonly allowMissingPictures?: boolean
}

/** What `openBoard` and `close` reject with. It never holds a link or a key, so it is safe to log. */
export interface BoardError extends Error {
  readonly name: 'BoardError'
  readonly code:
    'bad-link' | 'unreachable' | 'version' | 'access-code' | 'reset' | 'nobody' | 'incomplete' | 'not-stored'
}

/** The same interface as `window.meshboard` in a page, with `close`. */
export interface Meshboard {
  readonly ready: Promise<void>
  /** The links that this one can give: its own, and those below it. */
  links(): { readonly owner?: string; readonly edit?: string; readonly view: string }
  status(): BoardStatus
  /** Back to front. */
  shapes(): ShapeSummary[]
  shapeCount(): number
  /** One undo step. Gives the ids. A bad field throws an error that names it, and nothing changes. */
  add(shapes: NewShape[]): string[]
  update(id: string, patch: Partial<NewShape>): void
  remove(ids: string[]): void
  /** Gives a function that stops listening. */
  onChange(listener: (change: Change) => void): () => void
  /** Marks the board as shared. Resolves once the server holds it, or rejects with the cause. */
  share(): Promise<void>
  /** Equal on two devices when they have had the same changes. */
  digest(): string
  importFile(file: File): Promise<void>
  exportFile(format: Format): Promise<Blob>
  zoomToFit(): Promise<void>
  resetLinks(): Promise<void>
  /** Leaves the board, once another device or the server has every change that was made here. */
  close(waiting?: Waiting): Promise<void>
}

/** Joins the board that a link names, and resolves when it has caught up, pictures included. */
export function openBoard(link: string, options?: OpenOptions): Promise<Meshboard>
