/**
 * The words that simulated people write, such as `w012:ab`. Each is new, so it can be followed over a whole history,
 * and all share most of their letters, so that a merge by letters would mix them up.
 */
const ENDING = 'ab'
const WORD = /(w\d{3}:)(ab)?/g

export const wordNamed = (number) => `w${String(number).padStart(3, '0')}:`
export const spelled = (word) => `${word}${ENDING} `

/** The first key gives the whole name, so a word that has only half arrived can still be told from the others. */
export const keysFor = (word) => [word, ...ENDING, ' ']

/** The words in a text, each with the offset at which it starts and at which the space after it ends. */
export function wordsIn(text) {
  return [...text.matchAll(WORD)].map(({ 0: found, 1: word, 2: ending, index: from }) => {
    const end = from + found.length
    return { word, isWhole: !!ending, from, to: text[end] === ' ' ? end + 1 : end }
  })
}

/** What a text holds apart from whole words. */
export const scrapsIn = (text) => text.replace(/w\d{3}:ab|\s/g, '')

const read = new WeakMap()

/** The words in a shape's text and comments. */
export function wordsOn(shape) {
  if (!read.has(shape))
    read.set(shape, wordsIn([shape, ...shape.comments].map(({ text }) => text).join('\n')))
  return read.get(shape)
}
