import { atom } from 'nanostores'
import type * as Y from 'yjs'
import { t } from '../language/translate'
import type { Journal } from './document/journal'
import { recordOf } from './document/record'
import { EditError } from './edit-error'
import type { NamedInput } from './shape'

/** Each is an element on the page, and is placed by itself at the reveal. */
const MOST_AT_ONCE = 100

export interface PrivateNote {
  readonly id: string
  readonly round: string
  readonly text: string
  readonly fill: string
  readonly frame: string | null
  readonly x: number
  readonly y: number
  /** All else about it. One that was cut brings its author, votes and comments. */
  readonly record?: unknown
}

/** Notes that are added during private writing. They stay out of the document, so that no other device has them. */
export class PrivateNotes {
  /** The round that is open. */
  readonly round = atom<string | null>(null)
  readonly notes = atom<readonly PrivateNote[]>([])
  /** The note that was just made without words, to be typed in. */
  readonly newest = atom<string | null>(null)

  /** False where nobody would be there for the reveal, as at a kiosk. Notes are then public. */
  takesPart = true
  /** Called when undo comes to a note that has been revealed, which it leaves alone. */
  onPastUndo = (): void => {}

  constructor(
    /** `open` or `revealed` for each round. */
    readonly rounds: Y.Map<unknown>,
    private readonly journal: Journal,
    private readonly ownName: () => string,
  ) {
    rounds.observe(() => this.readRound())
    this.readRound()
  }

  /** The round that new notes go to, if any. */
  get taking(): string | null {
    return this.takesPart ? this.round.get() : null
  }

  openRounds(): string[] {
    return [...this.rounds.keys()].filter((round) => this.rounds.get(round) === 'open').sort()
  }

  /** Only within an edit. */
  keep(shapes: readonly NamedInput[], round: string): void {
    if (shapes.length > MOST_AT_ONCE) {
      throw new EditError(
        t('During private writing you can add up to {limit} notes at once, so nothing was added.', {
          limit: MOST_AT_ONCE,
        }),
      )
    }
    this.newest.set(shapes.find(({ text }) => !text)?.id ?? null)
    this.add(
      shapes.map(({ id, text = '', fill = 'yellow', x = 0, y = 0, frame = null, ...rest }) => {
        // One's own name is filled in at the reveal, since many people set theirs late.
        const record = recordOf({ ...rest, author: rest.author === this.ownName() ? '' : rest.author })
        return { id, round, text, fill, x, y, frame, record }
      }),
    )
  }

  /** Only within an edit. */
  change(id: string, patch: Partial<Pick<PrivateNote, 'text' | 'x' | 'y' | 'frame'>>): void {
    const note = this.notes.get().find((one) => one.id === id)
    if (!note) return
    this.notes.set(this.notes.get().map((one) => (one === note ? { ...note, ...patch } : one)))
    this.recordUntilReveal([note], () => this.change(id, note))
  }

  /** Only within an edit. */
  discard(ids: ReadonlySet<string>): void {
    const gone = this.notes.get().filter((note) => ids.has(note.id) && !this.isRevealed(note))
    if (gone.length === 0) return
    this.notes.set(this.notes.get().filter((note) => !gone.includes(note)))
    this.journal.record(null, () => this.add(gone))
  }

  isRevealed({ round }: PrivateNote): boolean {
    return this.rounds.get(round) === 'revealed'
  }

  private add(notes: readonly PrivateNote[]): void {
    this.notes.set([...this.notes.get(), ...notes])
    this.recordUntilReveal(notes, () => this.discard(new Set(notes.map(({ id }) => id))))
  }

  private recordUntilReveal(notes: readonly PrivateNote[], takeBack: () => void): void {
    this.journal.record(null, () => {
      if (!notes.some((note) => this.isRevealed(note))) return takeBack()
      // This counts as an effect, or undo would go on and take back something older in its place.
      this.journal.record(null, () => {})
      this.onPastUndo()
    })
  }

  private readRound(): void {
    this.round.set(this.openRounds().at(0) ?? null)
  }
}
