import { atom, computed, type ReadableAtom, type WritableAtom } from 'nanostores'
import { boolean } from 'valibot'
import type { Board } from '../../core/board/board'
import { creditAnew } from '../../workshop/changes/credit'
import { remember } from '../kit/remembered'
import { isMadeUp, profile, rename } from '../sharing/profile'

/** The one question about a person's name. */
export interface Naming {
  /** The board is shared, and this person still goes by a made-up name and has not said that they want to. */
  readonly isDue: ReadableAtom<boolean>
  /** What has been typed in answer, wherever the question is shown. */
  readonly typed: WritableAtom<string>
  /** How many sheets show the question just now. The notice over the board gives way to them. */
  readonly sheets: WritableAtom<number>
  /** Takes the answer, if one has been typed. */
  settle(): void
  decline(): void
}

export function createNaming(board: Board, device: string, isShared: ReadableAtom<boolean>): Naming {
  const [wasAsked, typed] = [atom(false), atom('')]
  remember('askedName', wasAsked, boolean())
  const isDue = computed(
    [isShared, wasAsked, profile],
    (shared, asked, { name }) => shared && !asked && !board.readOnly && isMadeUp(name),
  )
  return {
    isDue,
    typed,
    sheets: atom(0),
    settle() {
      if (!isDue.get() || !typed.get().trim()) return
      const earlier = profile.get().name
      rename(typed.get())
      wasAsked.set(true)
      creditAnew(board, earlier, { device, name: profile.get().name })
    },
    decline: () => wasAsked.set(true),
  }
}
