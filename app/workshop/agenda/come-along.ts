import { computed, type WritableAtom } from 'nanostores'
import type { Board } from '../../core/board/board'
import { breakoutsOf } from '../breakouts/breakouts'
import type { Presenting } from '../presenting/presenting'
import type { Agenda } from './agenda'

/** Takes this screen to each step that the room comes to. `visited` is the last that it went to, before a reload too. */
export function comeAlong(
  board: Board,
  { position }: Agenda,
  { following, slides }: Pick<Presenting, 'following' | 'slides'>,
  subject: string,
  visited: WritableAtom<string | null>,
): void {
  // Someone who walks in on a step starts there. A glide would paint the board at every size on the way.
  let isWalkingIn = board.size === 0 || !!position.get()
  function go(): void {
    const now = position.get()
    if (!now || now.run.visit === visited.get()) return
    visited.set(now.run.visit)
    const isInGroups = now.step.activity?.kind === 'breakouts'
    const group = isInGroups ? breakoutsOf(board).current.get()?.groups.get(subject) : null
    const [frame, presenter] = [board.get(group ?? now.step.frame), following.presenter.get()]
    if (slides.current.get() || !frame) return
    if (presenter && !isInGroups) following.follow(presenter.id)
    else following.visit(frame, isWalkingIn)
    isWalkingIn = false
  }
  // Not within the transaction that brings the news, whose shapes the board has yet to read.
  computed(position, (now) => now?.run.visit).subscribe(() => queueMicrotask(go))
}
