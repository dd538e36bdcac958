import { computed, type ReadableAtom } from 'nanostores'
import type { Participant, RoomState } from '../room-state'

/** Raised hands, in the order that they went up. */
export class Hands {
  /** `null` stands for this person. */
  readonly queue: ReadableAtom<readonly (Participant | null)[]>

  constructor(private readonly roomState: RoomState) {
    this.queue = computed([roomState.others, roomState.own], (others, own) =>
      [{ who: null, ...own, offset: 0 }, ...others.map((who) => ({ who, ...who.shown, offset: who.offset }))]
        .flatMap(({ who, handSince, offset }) =>
          handSince === undefined ? [] : { who, since: handSince + offset },
        )
        .sort((a, b) => a.since - b.since)
        .map(({ who }) => who),
    )
    roomState.onCue('loweredHandsAt', () => this.setRaised(false))
  }

  get isRaised(): boolean {
    return this.roomState.own.get().handSince !== undefined
  }

  setRaised(isRaised: boolean): void {
    this.roomState.own.setKey('handSince', isRaised ? this.roomState.now() : undefined)
  }

  lowerAll(): void {
    this.setRaised(false)
    this.roomState.own.setKey('loweredHandsAt', this.roomState.now())
  }
}
