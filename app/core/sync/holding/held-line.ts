import type { Clock } from '../../../../signaling/platform/clock'
import type { ClientMessage } from '../../../../signaling/protocol/client-messages'
import { LIMITS } from '../../../../signaling/protocol/limits'
import type { Of, ServerMessage } from '../../../../signaling/protocol/messages'
import { Pace } from '../pictures/pace'

export type Answer = Omit<Of<ServerMessage, 'held-answer'>, 'type' | 'id'>
type Question = Of<ClientMessage, 'held-read' | 'held-get' | 'held-put'>
type Unnumbered<Message> = Message extends unknown ? Omit<Message, 'id'> : never
type Heading = Pick<Of<ClientMessage, 'held-put'>, 'picture' | 'claim' | 'size'>

const PIECE_BYTES = LIMITS.heldPieceBytes
const GONE: Answer = { problem: 'gone' }

/** Questions to the server about the held copy, and transfers in pieces that leave room for live changes. */
export class HeldLine {
  private readonly open = new Map<number, (answer: Answer) => void>()
  private lastId = 0
  private isUp = false
  private pace = new Pace()

  constructor(
    readonly send: (message: ClientMessage) => void,
    private readonly clock: Clock,
  ) {}

  /** Says whether the server can be asked. Every open question is answered as `gone`. */
  reset(isUp: boolean): void {
    this.isUp = isUp
    this.pace = new Pace()
    for (const answer of this.open.values()) answer(GONE)
    this.open.clear()
  }

  answered({ id, ...answer }: Of<ServerMessage, 'held-answer'>): void {
    this.open.get(id)?.(answer)
    this.open.delete(id)
  }

  ask(question: Unnumbered<Question>): Promise<Answer> {
    if (!this.isUp) return Promise.resolve(GONE)
    const id = ++this.lastId
    this.send({ ...question, id })
    return new Promise((resolve) => this.open.set(id, resolve))
  }

  /** Gives the server an item. The answer is that to its last piece, or the first problem. */
  async put({ picture, claim, size }: Heading, pieceAt: (at: number) => Uint8Array): Promise<Answer> {
    const piece = { type: 'held-put', picture, size } as const
    // One piece, until the server has agreed to take the rest.
    let last = await this.ask({ ...piece, claim, at: 0, data: pieceAt(0) })
    if (last.problem) return last
    await this.inPieces(
      0,
      size,
      (at) => ({ ...piece, at, data: pieceAt(at) }),
      (answer) => !(last = answer).problem,
    )
    return last
  }

  /** Fetches an item from a byte on. `take` is given each piece, and can stop it with false. True if it came to its end. */
  async get(
    item: number | string,
    from: number,
    take: (piece: Uint8Array, at: number) => boolean,
  ): Promise<boolean> {
    const { size = Infinity, data } = await this.ask({ type: 'held-get', item, at: from })
    const isTaken = (piece: Uint8Array | undefined, at: number): boolean =>
      piece?.length === Math.min(PIECE_BYTES, size - at) && take(piece, at)
    if (size > LIMITS.transferBytes || !isTaken(data, from)) return false
    return this.inPieces(
      from,
      size,
      (at) => ({ type: 'held-get', item, at }),
      (answer, at) => isTaken(answer.data, at),
    )
  }

  /** Asks about each piece after the first, with as many under way as the line bears without a queue. */
  private async inPieces(
    first: number,
    size: number,
    questionAt: (at: number) => Unnumbered<Question>,
    goesOn: (answer: Answer, at: number) => boolean,
  ): Promise<boolean> {
    const { pace, clock } = this
    const underWay: Promise<Answer>[] = []
    let next = first + PIECE_BYTES
    for (let at = next; at < size; at += PIECE_BYTES) {
      for (; next < size && next - at < pace.windowBytes + PIECE_BYTES; next += PIECE_BYTES) {
        const askedAt = clock.now()
        underWay.push(
          this.ask(questionAt(next)).finally(() => pace.arrived(PIECE_BYTES, clock.now() - askedAt)),
        )
      }
      if (!goesOn((await underWay.shift()) ?? GONE, at)) return false
    }
    return true
  }
}
