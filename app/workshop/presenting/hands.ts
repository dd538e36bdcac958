import { atom, computed, type ReadableAtom } from 'nanostores'
import { CLOSE_MILLISECONDS, type Participant, type RoomState } from '../room-state'

/** Raised hands, in the order that they went up. */
export class Hands {
  /** When this person raised theirs. */
  readonly since = atom<number | null>(null)
  /** `null` stands for this person. */
  readonly queue: ReadableAtom<readonly (Participant | null)[]>

  constructor(private readonly roomState: RoomState) {
    this.queue = computed([roomState.others, roomState.own], (others, own) =>
      [null, ...others]
        .filter((who) => (who?.shown ?? own).handSince !== undefined)
        .map((who) => ({ who, since: ((who?.shown ?? own).handSince ?? 0) + (who?.offset ?? 0) }))
        .sort((a, b) => a.since - b.since)
        .map(({ who }) => who),
    )
    roomState.onCue('loweredHandsAt', () => this.setRaised(false))
    this.since.listen((since) => roomState.own.setKey('handSince', since ?? undefined))
    // Hands may have been lowered while this tab was reloading, and so missed the cue.
    const wasLowered = computed([roomState.others, this.since], (others, since) =>
      others.some(
        ({ shown: { loweredHandsAt = -Infinity }, offset }) =>
          loweredHandsAt + offset > (since ?? Infinity) + CLOSE_MILLISECONDS,
      ),
    )
    wasLowered.listen((isLowered) => isLowered && this.setRaised(false))
  }

  get isRaised(): boolean {
    return this.since.get() !== null
  }

  setRaised(isRaised: boolean): void {
    this.since.set(isRaised ? this.roomState.now() : null)
  }

  lowerAll(): void {
    this.setRaised(false)
    this.roomState.own.setKey('loweredHandsAt', this.roomState.now())
  }
}
