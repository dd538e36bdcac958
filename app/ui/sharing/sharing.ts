import type { ReadableAtom } from 'nanostores'
import type { Links } from '../../core/access/address'
import type { Access } from '../../core/access/keys'
import type { Companion, Status } from '../../core/sync/status'

/** This tab's place among the people on a board. It stays the same object when the links are reset. */
export interface Sharing {
  readonly status: ReadableAtom<Status>
  readonly access: ReadableAtom<Access>
  /** The links were reset without this device. */
  readonly isOut: ReadableAtom<boolean>
  readonly companions: ReadableAtom<readonly Companion[]>
  /** This device, as peers know it. */
  readonly subject: string
  /** This tab, as the server's log names it. */
  readonly channel: string
  /** Opens the first connection. */
  start(): void
  /** Tells everyone what `read` gives: now, as they arrive, and from time to time. */
  shareRoomState(read: () => unknown): void
  /** Tries the server now. */
  retry(): void
  digest(): string
  /** At the address that this tab has. */
  links(): Links
  /** From this device, or else from a peer, however long it takes for one who has it to come. */
  loadPicture(hash: string): Promise<Blob>
  /** Makes new links, and brings along the devices that are named. */
  resetLinks(keptSubjects: readonly string[]): Promise<void>
  /** Goes to a new board with the same content, which this device owns. */
  openCopy(): Promise<void>
}
