import { atom, computed, type ReadableAtom } from 'nanostores'
import type * as Y from 'yjs'
import { guestRules, type Board } from '../core/board/board'
import type { Edit } from '../core/board/edit'
import { EditError } from '../core/board/edit-error'
import { LIMITS } from '../core/board/shape'
import { t } from '../core/language/translate'
import type { Companion } from '../core/sync/status'

export interface FacilitationState {
  readonly isRunning: boolean
  /** The facilitators' devices, each with the name that it had when the owner chose it. */
  readonly named: ReadonlyMap<string, string>
}

/** Who may lead. It is kept in the board, so it holds through reloads and while the owner is away. */
export class Facilitation {
  readonly state = atom<FacilitationState>({ isRunning: false, named: new Map() })
  readonly isRunning = computed(this.state, ({ isRunning }) => isRunning)
  /** Of the person here. A pause has no say in it. */
  readonly mayLead: ReadableAtom<boolean>
  /** Of the person here: they can edit just now, and other people's work too. */
  readonly mayChangeAll: ReadableAtom<boolean>
  private readonly entries: Y.Map<unknown>

  constructor(private readonly board: Board) {
    this.entries = board.doc.getMap('facilitators')
    this.entries.observe(() => this.read())
    this.read()
    this.mayLead = computed([board.isGuest, board.restriction], (isGuest) => !isGuest && board.isWritable)
    this.mayChangeAll = computed(
      [board.isGuest, board.restriction],
      (isGuest, restriction) => !isGuest && !restriction,
    )
    // So that the rules are here before a workshop starts, even if the server is gone by then.
    guestRules()
  }

  leads({ subject, role }: Pick<Companion, 'subject' | 'role'>): boolean {
    const { isRunning, named } = this.state.get()
    return role === 'owner' || (role === 'editor' && (!isRunning || named.has(subject)))
  }

  start(): void {
    this.write('running', true)
  }

  /** Its breakout groups end with it. The facilitators stay named for the next one. */
  end(): void {
    this.write('running', undefined, (edit) => {
      for (const key of [...this.board.doc.getMap('groups').keys()]) edit.setEntry('groups', key, undefined)
    })
  }

  name(subject: string, name: string): void {
    this.write(subject, name.slice(0, LIMITS.nameLength))
  }

  dismiss(subject: string): void {
    this.write(subject, undefined)
  }

  private write(key: string, value: unknown, also?: (edit: Edit) => void): void {
    if (!this.board.isOwner)
      throw new EditError(t('Only the board’s owner can start or end a workshop, and name its facilitators.'))
    this.board.edit(
      (edit) => {
        edit.setEntry('facilitators', key, value)
        also?.(edit)
      },
      {
        isUndoable: false,
        ignoresPause: true,
      },
    )
  }

  private read(): void {
    const named = [...this.entries]
      .filter(([key]) => key !== 'running')
      .map(
        ([subject, name]) =>
          [subject, typeof name === 'string' ? name.slice(0, LIMITS.nameLength) : ''] as const,
      )
    this.state.set({ isRunning: this.entries.has('running'), named: new Map(named) })
  }
}

const byBoard = new WeakMap<Board, Facilitation>()

export function facilitationOf(board: Board): Facilitation {
  const facilitation = byBoard.get(board) ?? new Facilitation(board)
  byBoard.set(board, facilitation)
  return facilitation
}
