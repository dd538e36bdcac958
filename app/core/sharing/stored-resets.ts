import { base64urlnopad } from '@scure/base'
import { Revocation, roomOf } from '../../../signaling/protocol/proof'
import { pack, unpack } from '../../../signaling/protocol/wire'
import { fragmentOf } from '../access/link'
import { t } from '../language/translate'
import type { ResetStore } from '../sync/membership'
import { describeFailure } from '../storage/failure'
import type { StoredBoard } from '../storage/stored-board'
import { withKeys } from '../storage/library/library'

const textOf = (revocation: Revocation): string => base64urlnopad.encode(pack(revocation))

/** Keeps what a device knows of a board's resets in the board's record, where all its tabs find it. */
export function storedResets(stored: StoredBoard): ResetStore {
  /** What this tab has just followed, which the record may not have yet. */
  let followed: Revocation | null = null
  return {
    get reset() {
      const { reset, rooms } = stored.record.get()
      if (followed && rooms[0] === roomOf(followed.chain)) return followed
      return reset ? unpack(Revocation, base64urlnopad.decode(reset)) : null
    },
    async beginReset(revocation) {
      try {
        // It is tried once. A later try would start a reset that the owner was told had failed.
        await stored.update((record) => ({ ...record, reset: textOf(revocation) }))
      } catch (cause) {
        const problem = t('The links were not reset, because the new ones could not be stored.')
        throw new Error(`${problem} ${describeFailure(cause)}`, { cause })
      }
      stored.store.announce([stored.access.get().room])
    },
    followReset(granted, revocation) {
      const own = this.reset
      // The server's copy does not name the next room, which an owner's own does.
      const kept = (followed = own?.next?.room === granted.room ? own : revocation)
      void stored.revise(
        (record) => ({ ...withKeys(record, granted), reset: textOf(kept), isUntaken: kept === own }),
        [stored.access.get().room],
      )
    },
    handOver(granted, revocation) {
      const { room } = stored.access.get()
      const successor = fragmentOf(granted.own)
      void stored.revise(
        (record) => ({
          ...record,
          ...(record.rooms[0] === room && { successor, reset: textOf(revocation) }),
        }),
        [room],
      )
    },
  }
}
