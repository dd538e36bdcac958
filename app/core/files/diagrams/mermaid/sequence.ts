import { newId } from '../../../board/new-id'
import { colorFrom } from '../../colors'
import type { FileShape } from '../../drawing'
import { between, freeEnd, tiedEnd, type Diagram, type End } from '../diagram'
import { EDGE, FRAME, NODE, NOTE, sizeOfNode } from './chart'
import { labelWords, sizeOfWords } from './labels'
import type { SequenceModel } from './models'
import { rowsOf, type Row } from './sequence-rows'

const GAP = 20
const BAR_WIDTH = 12
const BOX_PADDING = 16
/** An arrow's label may be this share of its length before it breaks. */
const LABEL_SHARE = 0.68
const LABEL_EMS = 22
const LOOP_LABEL_EMS = 11
const TAB = {
  ...NODE,
  type: 'rectangle',
  stroke: 'grey',
  fill: 'grey',
  strokeWidth: 1,
  fontSize: 13,
} as const

type Message = Extract<Row, { kind: 'message' }>

/** A loop, a choice or a tinted stretch, which grows around the rows in it. */
interface Block {
  readonly fill: string
  readonly sections: { readonly name: string; readonly y: number }[]
  left: number
  right: number
}

const labelOf = ({ from, to, look }: Message): { width: number; height: number } =>
  sizeOfWords(look, EDGE.fontSize, from === to ? LOOP_LABEL_EMS : LABEL_EMS)
const tabOf = (text: string): { width: number; height: number } => {
  const { width, height } = sizeOfWords({ text }, TAB.fontSize)
  return { width: width + 16, height: height + 10 }
}

/** The middle of each lifeline. They stand far enough apart for their heads, and for the words between them. */
function middlesOf(widths: readonly number[], boxes: readonly unknown[], rows: readonly Row[]): number[] {
  const gaps = widths.map((width, at) => {
    const apart = boxes[at] === boxes[at + 1] ? 2 * GAP : 2 * GAP + 2 * BOX_PADDING
    return (width + (widths[at + 1] ?? 0)) / 2 + apart
  })
  const widen = (at: number, least: number): void =>
    void (at >= 0 && (gaps[at] = Math.max(gaps[at] ?? 0, least)))
  for (const row of rows) {
    if (row.kind === 'message')
      widen(row.to < row.from ? row.from - 1 : row.from, labelOf(row).width / LABEL_SHARE + 2 * GAP)
    if (row.kind !== 'note') continue
    const { width } = sizeOfNode({ ...NOTE, ...row.words })
    if (row.side <= 0) widen(row.from - 1, (row.side ? width : width / 2) + 2 * GAP)
    if (row.side >= 0) widen(row.to, (row.side ? width : width / 2) + 2 * GAP)
  }
  let x = 0
  return gaps.map((gap) => (x += gap) - gap)
}

function blockShapes({ fill, sections, left, right }: Block, bottom: number): FileShape[] {
  const [top, groups] = [sections[0]?.y ?? 0, [newId()]]
  const stroke = sections[0]?.name ? 'grey' : 'none'
  const line = { stroke, strokeWidth: 1, groups }
  return [
    {
      ...line,
      id: newId(),
      type: 'rectangle',
      fill,
      x: left,
      y: top,
      width: right - left,
      height: bottom - top,
    },
    ...sections.slice(1).map(({ y }) => ({
      ...{ ...line, id: newId(), type: 'line', dash: 'dashed' as const },
      ...between(freeEnd({ x: left, y }), [], freeEnd({ x: right, y })),
    })),
    ...sections.flatMap(({ name, y }) =>
      name ? { ...TAB, id: newId(), text: name, x: left, y, ...tabOf(name), groups } : [],
    ),
  ]
}

/** Adds lifelines side by side, and the messages between them from top to bottom. */
export function drawSequence(model: SequenceModel, diagram: Diagram): void {
  const rows = rowsOf(model)
  const heads = model.participants.map(({ label }) => labelWords(label))
  const sizes = heads.map((words) => sizeOfNode({ type: 'lifeline', ...words }))
  const middles = middlesOf(
    sizes.map(({ width }) => width),
    model.participants.map(({ box }) => box),
    rows,
  )
  const xOf = (column: number): number => middles[column] ?? 0
  const active = heads.map((): number[] => [])
  const open: Block[] = []
  const blocks: FileShape[][] = []
  const bars: (FileShape & { column: number })[] = []
  const notes: FileShape[] = []
  const messages: (Message & { y: number; height: number; startX: number; endX: number })[] = []
  let y = sizes.reduce((most, { height }) => Math.max(most, height), 0)

  function cover(left: number, right: number): void {
    const block = open.at(-1)
    if (block)
      Object.assign(block, {
        left: Math.min(block.left, left - GAP),
        right: Math.max(block.right, right + GAP),
      })
  }
  /** Where a message meets a lifeline, or the bars on it. */
  function edgeOf(column: number, isRight: boolean, extra = 0): number {
    const depth = (active[column]?.length ?? 0) + extra
    return xOf(column) + (depth === 0 ? 0 : ((isRight ? depth : -1) * BAR_WIDTH) / 2)
  }
  function endBar(column: number): void {
    const top = active[column]?.pop()
    const x = xOf(column) + (((active[column]?.length ?? 0) - 1) * BAR_WIDTH) / 2
    if (top !== undefined)
      bars.push({
        ...NODE,
        id: newId(),
        type: 'rectangle',
        column,
        x,
        y: top,
        width: BAR_WIDTH,
        height: Math.max(y - top, GAP),
      })
  }

  for (const [at, row] of rows.entries()) {
    if (row.kind === 'message') {
      const { from, to } = row
      const [label, next] = [labelOf(row), rows[at + 1]]
      const starts = next?.kind === 'activation' && next.isActive && next.column === to ? 1 : 0
      const height = from === to ? label.height + 1.5 * GAP : 0
      y += from === to ? 1.5 * GAP : GAP + Math.max(label.height, GAP)
      messages.push({
        ...row,
        y,
        height,
        startX: edgeOf(from, to >= from),
        endX: edgeOf(to, to <= from, starts),
      })
      y += height
      cover(xOf(Math.min(from, to)), xOf(Math.max(from, to)) + (from === to ? label.width + 1.5 * GAP : 0))
    } else if (row.kind === 'note') {
      const size = sizeOfNode({ ...NOTE, ...row.words })
      const [left, right] = [xOf(row.from), xOf(row.to)]
      const width = Math.max(size.width, right - left + 2 * GAP)
      const x = (left + right - width) / 2 + row.side * (width / 2 + GAP)
      notes.push({
        ...NODE,
        ...NOTE,
        ...row.words,
        id: newId(),
        x,
        y: y + 1.5 * GAP,
        width,
        height: size.height,
      })
      y += 1.5 * GAP + size.height
      cover(x, x + width)
    } else if (row.kind === 'activation') {
      if (row.isActive) active[row.column]?.push(y)
      else endBar(row.column)
    } else if (row.kind === 'close') {
      const block = open.pop()
      if (!block) continue
      if (block.left > block.right) Object.assign(block, { left: -GAP, right: GAP })
      for (const { name } of block.sections)
        block.right = Math.max(block.right, block.left + tabOf(name).width)
      blocks.unshift(blockShapes(block, (y += 1.25 * GAP)))
      cover(block.left + GAP / 2, block.right - GAP / 2)
    } else {
      if (row.kind === 'open') open.push({ fill: row.fill, sections: [], left: Infinity, right: -Infinity })
      open.at(-1)?.sections.push({ name: row.name, y: (y += 1.25 * GAP) })
      y += row.name ? tabOf(row.name).height - GAP / 2 : 0
    }
  }
  y += GAP
  active.forEach((tops, column) => [...tops].forEach(() => endBar(column)))

  const frames = model.boxes.map(() => newId())
  const lifelines = heads.map((words, at) => {
    const [id, width = 0] = [newId(), sizes[at]?.width]
    const frame = frames[model.participants[at]?.box ?? -1]
    const groups = bars.some(({ column }) => column === at) ? [id] : []
    return {
      ...NODE,
      ...words,
      id,
      type: 'lifeline',
      x: xOf(at) - width / 2,
      y: 0,
      width,
      height: y + GAP,
      frame,
      groups,
    }
  })
  for (const [at, id] of frames.entries()) {
    const [held, box] = [lifelines.filter(({ frame }) => frame === id), model.boxes[at]]
    const [first, last] = [held[0], held.at(-1)]
    if (!first || !last || !box) continue
    diagram.add({
      ...{ ...FRAME, id, text: labelWords(box.label).text, fill: colorFrom(box.color ?? '') },
      ...{ x: first.x - BOX_PADDING, y: -BOX_PADDING, height: first.height + 2 * BOX_PADDING },
      width: last.x + last.width - first.x + 2 * BOX_PADDING,
    })
  }
  for (const shape of [...blocks.flatMap((shapes) => shapes.slice(0, 1)), ...lifelines]) diagram.add(shape)
  for (const { column, ...bar } of bars.sort((a, b) => (a.x ?? 0) - (b.x ?? 0)))
    diagram.add({ ...bar, frame: lifelines[column]?.frame, groups: lifelines[column]?.groups })
  for (const shape of [...blocks.flatMap((shapes) => shapes.slice(1)), ...notes]) diagram.add(shape)

  function endAt(column: number, x: number, y: number): End {
    const line = lifelines[column]
    return line
      ? tiedEnd(line, { x: (x - line.x) / line.width, y: y / line.height }, true)
      : freeEnd({ x, y })
  }
  for (const message of messages) {
    const { from, to, look, y, height, startX, endX } = message
    const x = Math.max(startX, endX) + labelOf(message).width / 2 + GAP
    const bends =
      from === to
        ? [
            { x, y },
            { x, y: y + height },
          ]
        : []
    // The label stands between the sender and its neighbour, where no lifeline runs through it.
    const beside = (xOf(from) + xOf(from + Math.sign(to - from))) / 2
    diagram.add({
      ...{ ...EDGE, ...look, id: newId(), route: from === to ? 'elbow' : 'straight' },
      ...between(endAt(from, startX, y), bends, endAt(to, endX, y + height)),
      labelAt: Math.abs(to - from) > 1 ? (beside - startX) / (endX - startX) : 0.5,
    })
  }
}
