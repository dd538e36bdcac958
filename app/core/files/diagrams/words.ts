import { LIMITS } from '../../board/shape'
import { MAX_INDENT } from '../../board/text/paragraphs'
import { runsFrom, type FormattedRange, type Run, type TextFormat } from '../../board/text/runs'
import { Refusal } from '../refusal'

export interface Words {
  readonly text: string
  readonly runs: Run[] | null
}

/** The format of a list's item, within the format of whatever holds the list. */
export function itemFormat(outer: TextFormat, isNumbered: boolean): TextFormat {
  const indent = outer.block ? Math.min((outer.indent ?? 0) + 1, MAX_INDENT) : 0
  return { block: isNumbered ? 'number' : 'bullet', ...(indent > 0 && { indent }) }
}

/** Puts a formatted text together, stretch by stretch. */
export class WordsBuilder {
  private text = ''
  private readonly ranges: FormattedRange[] = []

  get isAtLineStart(): boolean {
    return this.text === '' || this.text.endsWith('\n')
  }

  add(text: string, format: TextFormat = {}): void {
    const from = this.text.length
    this.text += text
    if (this.text.length > LIMITS.textLength) throw new Refusal('text')
    if (text && Object.keys(format).length > 0) this.ranges.push({ from, to: this.text.length, format })
  }

  addWords({ text, runs }: Words): void {
    let from = 0
    for (const { length, ...format } of runs ?? []) this.add(text.slice(from, (from += length)), format)
    this.add(text.slice(from))
  }

  endLine(): void {
    if (!this.isAtLineStart) this.add('\n')
  }

  finish(): Words {
    const text = this.text.trimEnd()
    const ranges = this.ranges.flatMap((range) =>
      range.from < text.length ? { ...range, to: Math.min(range.to, text.length) } : [],
    )
    return { text, runs: runsFrom(text.length, ranges) }
  }
}

export function plainWords(text: string, format?: TextFormat): Words {
  const words = new WordsBuilder()
  words.add(text.replace(/\r\n?/g, '\n'), format)
  return words.finish()
}
