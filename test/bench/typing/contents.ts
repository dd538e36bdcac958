import { create, int32, oneOf } from 'lib0/prng'

const ENGLISH =
  `the of and to a in that is was for it with as on be at by this had not are but from or have an they
  which one you were all their there been when who will more would about into than them only other some could these
  customer release onboarding invoice search well-known review budget deadline support handover pricing`.split(
    /\s+/,
  )
const JAPANESE =
  `私たち は が を に の で と から 会議 資料 来週 お客様 確認 します でした について 必要 ありません デザイン
  チーム リリース 予算 問題 改善 もっと すぐに 、 「提案」 考えて います 結果 共有 ユーザー 検索 画面`.split(
    /\s+/,
  )

const LANGUAGES = {
  English: { words: ENGLISH, space: ' ', stop: '. ' },
  Japanese: { words: JAPANESE, space: '', stop: '。' },
}
export type Language = keyof typeof LANGUAGES

/** The word of a cell or a topic in the middle, to search for. */
export const LANDMARK = 'landmark'

const wordsOf = (random, least: number, most: number, { words, space } = LANGUAGES.English): string =>
  Array.from({ length: int32(random, least, most) }, () => oneOf(random, words)).join(space)

/** Sentences, with a new paragraph after about one in six unless `isUnbroken`. */
export function prose(length: number, language: Language, seed: number, isUnbroken = false): string {
  const random = create(seed)
  let text = ''
  while (text.length < length) {
    text += wordsOf(random, 6, 24, LANGUAGES[language]) + LANGUAGES[language].stop
    if (!isUnbroken && int32(random, 0, 5) === 0) text = `${text.trimEnd()}\n`
  }
  return text.slice(0, length)
}

/** Markdown with headings and lists, and about one word in 20 in bold, in italics or underlined as a link. */
export function formatted(text: string, seed: number): string {
  const random = create(seed)
  const marks = [(word) => `**${word}**`, (word) => `*${word}*`, (word) => `[${word}](https://example.com)`]
  return text
    .replace(/(?<= )[a-z]+(?= )/g, (word) => (int32(random, 0, 19) ? word : oneOf(random, marks)(word)))
    .replace(/^(?=.)/gm, () => oneOf(random, ['', '', '', '- ', '1. ', '## Next\n']))
}

/** Ten columns, as a spreadsheet copies them. */
export function cells(count: number, seed: number): string {
  const random = create(seed)
  const row = () => Array.from({ length: 10 }, () => wordsOf(random, 1, 2)).join('\t')
  const rows = Array.from({ length: count / 10 }, row)
  return rows.with(rows.length >> 1, row().replace(/\t[^\t]+/, `\t${LANDMARK}`)).join('\n')
}

/** An indented list with one top item, up to five levels deep. */
export function outline(count: number, seed: number): string {
  const random = create(seed)
  let depth = -1
  return Array.from({ length: count }, (_, at) => {
    depth = at < 2 ? at : Math.min(depth + 1, oneOf(random, [1, 2, 2, 3, 3, 3, 4, 4, 4, 4]))
    return `${'  '.repeat(depth)}- ${at === (count >> 1) + 1 ? LANDMARK : wordsOf(random, 1, 3)}`
  }).join('\n')
}
