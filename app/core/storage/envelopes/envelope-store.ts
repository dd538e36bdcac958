import { markOf } from '../../access/envelope-layout'
import type { BoardDatabase } from '../board-database'
import type { Write } from '../write-queue'

export function readEnvelopes(database: BoardDatabase, room: string): Promise<Uint8Array[]> {
  return database.values('envelopes', room)
}

export async function writeEnvelopes(
  database: BoardDatabase,
  room: string,
  envelopes: readonly Uint8Array[],
): Promise<void> {
  await database.write(['envelopes'], (rows) =>
    Promise.all(
      // Storing a view would store the whole buffer under it.
      envelopes.map((envelope) => rows.put('envelopes', [room, markOf(envelope)], envelope.slice())),
    ),
  )
}

/** The envelopes that a viewer was given in one room, which it can hand on with no editor there. */
export class StoredEnvelopes {
  private readonly byMark = new Map<string, Uint8Array>()

  constructor(
    private readonly room: string,
    private readonly write: (write: Write<BoardDatabase>) => void,
  ) {}

  get envelopes(): readonly Uint8Array[] {
    return [...this.byMark.values()]
  }

  /** Takes in what the database has, and gives it what it lacks. */
  async load(database: BoardDatabase): Promise<void> {
    // One that cannot be read is asked for again, and is no reason to keep the board shut.
    const rows = await readEnvelopes(database, this.room).catch(() => [])
    const stored = new Map(rows.filter((row) => row instanceof Uint8Array).map((row) => [markOf(row), row]))
    for (const [mark, envelope] of this.byMark) if (!stored.has(mark)) this.add(envelope)
    for (const [mark, envelope] of stored) this.byMark.set(mark, envelope)
  }

  add(envelope: Uint8Array): void {
    this.byMark.set(markOf(envelope), envelope)
    this.write((database) => writeEnvelopes(database, this.room, [envelope]))
  }

  remove(envelopes: readonly Uint8Array[]): void {
    const marks = envelopes.map(markOf)
    for (const mark of marks) this.byMark.delete(mark)
    this.write((database) =>
      database.write(['envelopes'], (rows) =>
        Promise.all(marks.map((mark) => rows.delete('envelopes', [this.room, mark]))),
      ),
    )
  }
}
