import { safeLink } from '../../core/board/link'
import { mentionsIn } from '../../core/changes/mentions'

/** A stretch of a comment: plain words, an address that can be followed, or the name of someone who is called. */
export interface Span {
  readonly text: string
  readonly link?: string
  readonly mention?: string
}

const ADDRESS = /\b(?:https?:\/\/|www\.)[^\s<>"\u3000-\u303f\uff00-\uff1f]+/gi

/** Leaves out what the sentence put after an address. A bracket that it opened itself stays. */
function withoutPunctuation(found: string): string {
  let unopened = found.split(')').length - found.split('(').length
  let end = found.length
  while (/[.,;:!?'’”»\]]/.test(found.charAt(end - 1)) || (found[end - 1] === ')' && unopened-- > 0)) end--
  return found.slice(0, end)
}

function wordSpans(text: string, names: readonly string[]): Span[] {
  const spans: Span[] = []
  let done = 0
  for (const { from, to, name } of mentionsIn(text, names)) {
    spans.push({ text: text.slice(done, from) }, { text: text.slice(from, to), mention: name })
    done = to
  }
  return [...spans, { text: text.slice(done) }]
}

/** Together the spans are the text, letter for letter. */
export function spansOf(text: string, names: readonly string[]): Span[] {
  const spans: Span[] = []
  let done = 0
  for (const { 0: found, index } of text.matchAll(ADDRESS)) {
    const address = withoutPunctuation(found)
    const link = safeLink(/^www\./i.test(address) ? `https://${address}` : address)
    if (!link) continue
    spans.push(...wordSpans(text.slice(done, index), names), { text: address, link })
    done = index + address.length
  }
  return [...spans, ...wordSpans(text.slice(done), names)].filter((span) => span.text)
}
