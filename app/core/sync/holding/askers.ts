import * as Y from 'yjs'
import { LIMITS } from '../../../../signaling/protocol/limits'

/** Relayed newcomers whose answers are put off, so that a large board goes to the server once and not to each of them. */
export class Askers {
  private readonly answers = new Map<string, () => void>()
  private isLarge = false

  constructor(private readonly doc: Y.Doc) {}

  /** False for a board so small that an answer is the shorter way. */
  add(channel: string, answer: () => void): boolean {
    this.isLarge ||= Y.encodeStateAsUpdate(this.doc).length > LIMITS.heldPieceBytes
    if (this.isLarge) this.answers.set(channel, answer)
    return this.isLarge
  }

  /** The answers that have been put off so far. */
  take(): (() => void)[] {
    const answers = [...this.answers.values()]
    this.answers.clear()
    return answers
  }
}
