const PIECE_LENGTH = 2 ** 20

/** Gathers the text of a file a piece at a time, so that no one string or step has to take it all. */
export class TextPile {
  private readonly pieces: Blob[] = []
  private pending = ''

  add(text: string): void {
    this.pending += text
    if (this.pending.length < PIECE_LENGTH) return
    this.pieces.push(new Blob([this.pending]))
    this.pending = ''
  }

  blob(): Blob {
    return new Blob([...this.pieces, this.pending])
  }
}
