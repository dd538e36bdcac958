import { Refusal } from '../refusal'

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'
const [BYTE_FOLLOWS, WORD_FOLLOWS, END] = [0, 1, 2]
/** Real drawings shrink about tenfold. */
const MAX_GROWTH = 200

/** Reads numbers of any width from base64 digits. Digits give their high bit first, and numbers their low. */
function bitReader(digits: string): (width: number) => number {
  let [position, digit] = [0, 0]
  return (width) => {
    let value = 0
    for (let bit = 0; bit < width; bit++, position++) {
      if (position % 6 === 0) digit = ALPHABET.indexOf(digits[position / 6] ?? '=')
      if (digit < 0) throw new Refusal('damaged')
      value |= ((digit >> (5 - (position % 6))) & 1) << bit
    }
    return value
  }
}

/** Unpacks LZ-String's base64 form. Its own library sets no limit on output, which can be the square of the input. */
export function unpackLzString(digits: string, limit: number): string {
  const read = bitReader(digits)
  const phrases = ['', '', '']
  const pieces: string[] = []
  let room = Math.min(limit, digits.length * MAX_GROWTH + 2 ** 20)
  for (;;) {
    const previous = pieces.at(-1)
    // A code is as wide as the highest that could come: the phrase that this step is about to add.
    const code = read(32 - Math.clz32(phrases.length))
    if (code === END) return pieces.join('')
    const isLetter = code === BYTE_FOLLOWS || code === WORD_FOLLOWS
    if (isLetter) phrases.push(String.fromCharCode(read(code === BYTE_FOLLOWS ? 8 : 16)))
    const repeated = code === phrases.length && previous ? previous + previous.charAt(0) : undefined
    const piece = isLetter ? phrases.at(-1) : (phrases[code] ?? repeated)
    if (!piece) throw new Refusal('damaged')
    if ((room -= piece.length) < 0) throw new Refusal('unpacked')
    if (previous) phrases.push(previous + piece.charAt(0))
    pieces.push(piece)
  }
}
