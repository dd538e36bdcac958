import { equalFlat } from 'lib0/object'
import { IDLE, type Activity } from '../../board/activity'
import type { Peer } from '../peers/peer'
import { readGesture, type Followed, type Holding, type Packet } from './presence-packet'
import type { Profile } from './profile'

/** What is known of a peer. A member can set only its own, since packets are filed by the path that they came on. */
export interface Seen {
  readonly profile?: Profile
  readonly holding?: Holding
  readonly roomState?: unknown
  readonly activity: Activity
}

type Part = Exclude<keyof Packet, 'number' | 'greeting' | 'only'>

const AT_REST = { cursor: null, selection: [], gesture: null, caret: null }
const UNSEEN: Seen = { activity: IDLE }

/** The heard value, or the known one if they are equal. Keeping its identity spares an idle board a frame. */
function ifChanged<Value extends object | null | undefined>(known: Value, heard: Value | undefined): Value {
  return heard === undefined || (known && heard && equalFlat(known, heard)) ? known : heard
}

/** What each peer has said of itself, put together from its packets. */
export class Sightings {
  private readonly seen = new Map<Peer, Seen & Followed & { numbers: Partial<Record<Part, number>> }>()
  /** When each peer that is shown at work was last heard to be. */
  private readonly activeAt = new Map<Peer, number>()

  of(peer: Peer): Seen {
    return this.seen.get(peer) ?? UNSEEN
  }

  /** Gives what the peer holds, if the packet has news of that. */
  add(peer: Peer, heard: Packet, now: number): Holding | undefined {
    const packet: Packet = heard.only ? { ...AT_REST, ...heard } : heard
    if (packet.cursor || packet.gesture || packet.caret || packet.selection?.length)
      this.activeAt.set(peer, now)
    const before = this.seen.get(peer) ?? { activity: IDLE, gesture: null, reached: 0, numbers: {} }
    const { numbers } = before
    const latest = <Key extends Part>(part: Key): Packet[Key] | undefined => {
      if (packet[part] === undefined || packet.number <= (numbers[part] ?? -1)) return undefined
      numbers[part] = packet.number
      return packet[part]
    }
    // A run that overtook the start of its stroke must not make that start look stale.
    const isHeadless = packet.gesture?.kind === 'ink' && !packet.gesture.pen && before.gesture?.kind !== 'ink'
    const wire = peer.member.role === 'viewer' || isHeadless ? undefined : latest('gesture')
    const { gesture, reached } = wire === undefined ? before : readGesture(wire, before)
    const activity = ifChanged(before.activity, {
      cursor: ifChanged(before.activity.cursor, latest('cursor')),
      view: ifChanged(before.activity.view, latest('view')),
      selection: ifChanged(before.activity.selection, latest('selection')),
      caret: ifChanged(before.activity.caret, latest('caret')),
      gesture,
    })
    const holding = latest('holding')
    const seen = {
      profile: ifChanged(before.profile, latest('profile')),
      holding: holding ?? before.holding,
      roomState: latest('roomState') ?? before.roomState,
      activity,
      gesture,
      reached,
      numbers,
    }
    this.seen.set(peer, seen)
    return holding
  }

  /** Takes away the cursors and gestures that have not been heard of since a time. False if none is left. */
  fadeBefore(time: number): boolean {
    for (const [peer, at] of this.activeAt) {
      const seen = this.seen.get(peer)
      if (!seen || at > time) continue
      this.activeAt.delete(peer)
      this.seen.set(peer, { ...seen, gesture: null, activity: { ...AT_REST, view: seen.activity.view } })
    }
    return this.activeAt.size > 0
  }

  forget(peer: Peer): void {
    this.seen.delete(peer)
    this.activeAt.delete(peer)
  }
}
