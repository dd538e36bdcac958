import type { Clock, RandomBytes } from '../../../signaling/platform/clock'
import type { SignatureCheck } from '../access/envelope-signature'
import type { Passes } from '../access/passes'

export interface SocketEvents {
  message(data: Uint8Array): void
  closed(): void
}

export interface Socket {
  send(data: Uint8Array): void
  /** Bytes that have yet to leave this device. */
  backlog?(): number
  close(): void
}

/** What the two ends of a link tell each other through the server: SDP, or a candidate as JSON. */
export interface LinkSignal {
  readonly kind: 'offer' | 'answer' | 'candidate'
  readonly data: string
}

export interface LinkEvents {
  /** The means to connect have loaded, so the attempt really begins. */
  started(): void
  signal(signal: LinkSignal): void
  /** The two ends have found each other, and are setting up encryption. */
  reached(): void
  /** This device has no address to offer. */
  stranded(): void
  opened(): void
  message(data: Uint8Array): void
  closed(): void
}

/** A direct connection to one peer. */
export interface Link {
  signal(signal: LinkSignal): void
  send(data: Uint8Array): void
  /** Unordered, and never sent again. */
  sendLossy(data: Uint8Array): void
  close(): void
}

/** The outside world. No event is delivered from within a call. */
export interface Ports {
  readonly clock: Clock
  readonly random: RandomBytes
  openSocket(room: string, events: SocketEvents): Socket
  /** The server process that a socket to this path would reach now. Null if that cannot be found out. */
  processAt?(path: string): Promise<string | null>
  /** Without it, each signature is checked as its envelope is opened. */
  readonly checkSignatures?: SignatureCheck
  readonly passes?: Passes
  /** Null where there is no WebRTC. */
  readonly openLink:
    ((isInitiator: boolean, iceServers: readonly string[], events: LinkEvents) => Link) | null
}

/** Where a viewer keeps the envelopes that it was given. */
export interface EnvelopeStore {
  readonly envelopes: readonly Uint8Array[]
  add(envelope: Uint8Array): void
  remove(envelopes: readonly Uint8Array[]): void
}
