import { stepsOf, type Step } from '../../agenda/steps'
import { isContainer, isFrame, isStack, kindOf } from '../../board/kinds'
import { inReadingOrder } from '../../board/reading-order'
import type { Shape } from '../../board/shape'
import { MAX_HEADING_LEVEL } from '../../board/text/markdown-writer'
import { paragraphsOf, type FormattedText } from '../../board/text/paragraphs'
import type { Round } from '../../board/voting/rounds'
import { isChartPart, titleOf } from '../../board/voting/spec'
import { figuresLine, shareText } from '../../board/voting/wording'
import { t } from '../../language/translate'
import { frameFinder } from '../export/nesting'
import { commentLine, labelsOf, sectionsOf, standInFor, type Entry } from '../export/notes'
import type { Excerpt } from '../export/request'
import { ASIDE, joined, oneLine, styled, withRemarks, type Block, type Item } from './blocks'

const heading = (level: number, text: string): Block => ({ kind: 'heading', level, text: oneLine(text) })
const titled = (title: string, blocks: readonly Block[]): Block[] =>
  blocks.length > 0 ? [heading(2, title), ...blocks] : []
const aside = (text: string): FormattedText => styled(oneLine(text), ASIDE)
const linkOf = ({ link }: Shape): FormattedText[] => (link ? [styled(link, { link })] : [])

/** A box or an icon with words on it. */
const isLabelled = (shape: Shape): boolean =>
  !!shape.text.trim() && !isContainer(shape) && !kindOf(shape).isBareText && !shape.points && !shape.slot

function agendaOf(steps: readonly Step[], shapes: readonly Shape[]): Block[] {
  const names = new Map(shapes.filter(isFrame).map(({ id, text }) => [id, oneLine(text)]))
  const lines = steps.map(({ name, minutes, frame }, at) => {
    const words = oneLine(name) || names.get(frame) || t('Frame')
    const length = minutes ? [' ', aside(`(${t('{minutes} min', { minutes })})`)] : []
    return joined(at ? '\n' : '', styled(words, { block: 'number' }), ...length)
  })
  return lines.length > 0 ? [{ kind: 'text', content: joined(...lines), under: 2 }] : []
}

function itemOf(shape: Shape, showsVotes: boolean): FormattedText {
  const { author, votes } = shape
  const standIn = standInFor(shape)
  const score = showsVotes && votes && t('{votes, plural, one {# vote} other {# votes}}', { votes })
  return withRemarks(standIn ? { text: standIn } : shape, [
    ...linkOf(shape),
    ...[labelsOf(shape), author && `(${author})`].filter(Boolean).map(aside),
    ...(score ? [styled(score, { bold: true })] : []),
  ])
}

function bodyOf(entries: readonly Entry[], under: number, showsVotes: boolean): Block[] {
  const blocks: Block[] = []
  let items: Item[] = []
  for (const entry of entries) {
    if (entry.kind === 'words') {
      if (items.length === 0) blocks.push({ kind: 'list', items, under })
      items.push({ content: itemOf(entry.shape, showsVotes), depth: entry.depth ?? 0 })
      continue
    }
    items = []
    if (entry.kind === 'prose') {
      blocks.push({ kind: 'text', content: withRemarks(entry.shape, linkOf(entry.shape)), under })
      continue
    }
    const rows = entry.rows.map((row) =>
      row.map((cell) => (cell ? withRemarks(cell, linkOf(cell)) : { text: '' })),
    )
    blocks.push({ kind: 'table', rows: rows.filter((row, at) => at === 0 || row.some(({ text }) => text)) })
  }
  return blocks
}

function contentOf(shapes: readonly Shape[], showsVotes: boolean): Block[] {
  // Comments have a part of their own.
  const bare = shapes.map((shape) => (shape.comments.length > 0 ? { ...shape, comments: [] } : shape))
  const sections = sectionsOf(bare, isLabelled)
  return sections.flatMap(({ path, entries }) => {
    const name = path.at(-1) ?? (sections.length > 1 ? t('Also on the board') : '')
    const level = name ? Math.min(Math.max(path.length + 1, 2), MAX_HEADING_LEVEL) : 1
    return [...(name ? [heading(level, name)] : []), ...bodyOf(entries, level, showsVotes)]
  })
}

function roundOf(round: Round, steps: readonly Step[]): Block[] {
  const { spec, isOpen, results } = round
  const step = steps.find(({ key }) => key === round.step)?.name
  const facts = [step, isOpen ? t('Still open, so there is no result yet.') : figuresLine(round)].filter(
    Boolean,
  )
  const rows = results.map(({ label, count }) => [
    { text: oneLine(label) },
    { text: spec.kind === 'dots' || !count ? String(count) : `${count} (${shareText(count, round)})` },
  ])
  const header = [{ text: spec.kind === 'dots' ? t('Note') : t('Answer') }, { text: t('Votes') }]
  return [
    heading(3, titleOf(spec)),
    ...(facts.length > 0 ? [{ kind: 'text', content: aside(facts.join(' · ')), under: 3 } as const] : []),
    ...(rows.length > 0 ? [{ kind: 'table', rows: [header, ...rows] } as const] : []),
  ]
}

/** The check boxes that are not ticked, each with its person and its frame. */
function tasksOf(shapes: readonly Shape[], placeOf: (shape: Shape) => string): Block[] {
  const lines = inReadingOrder(
    shapes.filter(({ runs }) => runs?.some(({ block }) => block === 'todo')),
  ).flatMap((shape) =>
    paragraphsOf(shape)
      .filter(({ block, text }) => block === 'todo' && text.trim())
      .map(({ stretches }) =>
        joined(
          ...stretches.map(({ text, format }) => styled(text, { ...format, block: 'todo' })),
          ...[shape.person && `@${shape.person}`, placeOf(shape)]
            .filter(Boolean)
            .flatMap((words) => [' ', aside(words)]),
        ),
      ),
  )
  return lines.length > 0
    ? [{ kind: 'text', content: joined(...lines.flatMap((line) => ['\n', line]).slice(1)), under: 2 }]
    : []
}

function commentsOf(shapes: readonly Shape[], placeOf: (shape: Shape) => string): Block[] {
  const items = inReadingOrder(shapes.filter(({ comments }) => comments.length > 0)).flatMap((shape) => {
    const open = shape.comments.filter(({ resolved }) => !resolved)
    const about = styled(oneLine(standInFor(shape) ?? shape.text), { bold: true })
    const said = open.map((comment) => ({ content: { text: oneLine(commentLine(comment)) }, depth: 1 }))
    return said.length > 0
      ? [{ content: withRemarks(about, [placeOf(shape)].filter(Boolean).map(aside)), depth: 0 }, ...said]
      : []
  })
  return items.length > 0 ? [{ kind: 'list', items, under: 2 }] : []
}

/** A board as a document. The first block is its title. */
export function summaryOf({ title, shapes: all, rounds = [] }: Excerpt): Block[] {
  const shapes = all.filter((shape) => !isChartPart(shape) && !(shape.skipped && !isFrame(shape)))
  const steps = stepsOf(shapes)
  const names = new Map(shapes.filter(isContainer).map(({ id, text }) => [id, text]))
  const frameAround = frameFinder(shapes, (shape) => isFrame(shape) || isStack(shape))
  function placeOf(shape: Shape): string {
    const name = names.get(frameAround(shape) ?? '')
    return name ? `(${name})` : ''
  }
  // After a second vote, a score beside a note would not say which one it is from.
  const showsVotes = rounds.filter(({ spec }) => spec.kind === 'dots').length <= 1
  return [
    heading(1, title || t('Untitled board')),
    ...titled(t('Agenda'), agendaOf(steps, shapes)),
    ...contentOf(shapes, showsVotes),
    ...titled(
      t('Votes and polls'),
      rounds.flatMap((round) => roundOf(round, steps)),
    ),
    ...titled(t('Still to do'), tasksOf(all, placeOf)),
    ...titled(t('Open comments'), commentsOf(all, placeOf)),
  ]
}
