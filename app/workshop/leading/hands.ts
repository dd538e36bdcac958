import { computed, type ReadableAtom } from 'nanostores'
import type { Signer, Signs } from '../signs'

/** Raised hands, in the order that they went up. */
export class Hands {
  /** `null` stands for this person. */
  readonly queue: ReadableAtom<readonly (Signer | null)[]>

  constructor(private readonly signs: Signs) {
    this.queue = computed([signs.others, signs.own], (others, own) =>
      [{ who: null, ...own, offset: 0 }, ...others.map((who) => ({ who, ...who.shown, offset: who.offset }))]
        .flatMap(({ who, handSince, offset }) =>
          handSince === undefined ? [] : { who, since: handSince + offset },
        )
        .sort((a, b) => a.since - b.since)
        .map(({ who }) => who),
    )
    signs.onCue('loweredHandsAt', () => this.setRaised(false))
  }

  get isRaised(): boolean {
    return this.signs.own.get().handSince !== undefined
  }

  setRaised(isRaised: boolean): void {
    this.signs.own.setKey('handSince', isRaised ? this.signs.now() : undefined)
  }

  lowerAll(): void {
    this.setRaised(false)
    this.signs.own.setKey('loweredHandsAt', this.signs.now())
  }
}
