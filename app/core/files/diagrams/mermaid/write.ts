import { isFrame, kindOf } from '../../../board/kinds'
import { middleOf } from '../../../board/placement'
import type { Shape } from '../../../board/shape'
import type { Head } from '../../../board/style'
import { table } from '../lenient'

const BRACKETS = table<readonly [string, string]>({
  ellipse: ['((', '))'],
  diamond: ['{', '}'],
  pill: ['([', '])'],
  hexagon: ['{{', '}}'],
  cylinder: ['[(', ')]'],
  subroutine: ['[[', ']]'],
  parallelogram: ['[/', '/]'],
  trapezoid: ['[/', '\\]'],
})
const NAMED_SHAPES = table({
  document: 'doc',
  queue: 'h-cyl',
  triangle: 'tri',
  cloud: 'cloud',
  brace: 'brace',
})

/** Whatever could end a label, or be taken for markup, is written as an entity. */
function quoted(text: string): string {
  const escaped = text.replace(/["#&<>`%$\\]|:(?=fa-)/g, (letter) => `#${letter.charCodeAt(0)};`)
  return `"${escaped.replaceAll('\n', '<br>') || ' '}"`
}

function nodeOf({ type, text, rounding, flipX, flipY }: Shape): string {
  const [open, close] = BRACKETS.get(type) ?? (rounding > 0 ? ['(', ')'] : ['[', ']'])
  const isMirrored = type === 'trapezoid' ? flipY : flipX !== flipY
  const mirrored = (bracket: string): string =>
    isMirrored ? bracket.replace(/[/\\]/, (slash) => (slash === '/' ? '\\' : '/')) : bracket
  const named = NAMED_SHAPES.get(type)
  return mirrored(open) + quoted(text) + mirrored(close) + (named ? `@{ shape: ${named} }` : '')
}

const markOf = (head: Head): string =>
  head === 'none' ? '' : head === 'bar' || head === 'one' ? 'x' : head.startsWith('circle') ? 'o' : '>'

/** Mermaid's arrows have a head at their end, or the same one at both. */
function linkOf({ startHead, endHead, dash, strokeWidth, text }: Shape, from: string, to: string): string {
  const [start, end] = [markOf(startHead), markOf(endHead)]
  const head = end || start
  const tail = start && end ? head.replace('>', '<') : ''
  const shaft = dash !== 'solid' ? '-.-' : (strokeWidth > 2 ? '=' : '-').repeat(head ? 2 : 3)
  const link = tail + shaft + head + (text && `|${quoted(text)}|`)
  return start && !end ? `${to} ${link} ${from}` : `${from} ${link} ${to}`
}

/** Shapes as a Mermaid flow chart, with the number of those that have no place in one. */
export function writeMermaid(shapes: readonly Shape[]): { text: string; leftOut: number } {
  const tied = new Set(shapes.flatMap(({ start, end }) => [start?.shape, end?.shape]))
  const nodes = shapes.filter(
    (shape) =>
      !shape.points && (isFrame(shape) || kindOf(shape).isClosed || shape.text || tied.has(shape.id)),
  )
  const byId = new Map(nodes.map((shape, at) => [shape.id, { shape, name: `n${at + 1}` }]))
  const held = new Map<string | undefined, { shape: Shape; name: string }[]>()
  for (const node of byId.values()) {
    const parent = byId.get(node.shape.frame ?? '')?.shape
    const key = parent && isFrame(parent) ? parent.id : undefined
    if (!held.get(key)?.push(node)) held.set(key, [node])
  }
  const linesIn = (frame?: string): string[] =>
    (held.get(frame) ?? []).flatMap(({ shape, name }) =>
      isFrame(shape)
        ? [`subgraph ${name}[${quoted(shape.text)}]`, ...linesIn(shape.id).map((line) => `  ${line}`), 'end']
        : name + nodeOf(shape),
    )

  const flow = { x: 0, y: 0 }
  const links = shapes.flatMap((arrow) => {
    const [from, to] = [byId.get(arrow.start?.shape ?? ''), byId.get(arrow.end?.shape ?? '')]
    if (!from || !to) return []
    for (const axis of ['x', 'y'] as const)
      flow[axis] += Math.sign(Math.round(middleOf(to.shape)[axis] - middleOf(from.shape)[axis]))
    return linkOf(arrow, from.name, to.name)
  })
  const direction =
    Math.abs(flow.x) > Math.abs(flow.y) ? (flow.x > 0 ? 'LR' : 'RL') : flow.y < 0 ? 'BT' : 'TD'
  const body = [...linesIn(), ...links].map((line) => `  ${line}\n`).join('')
  return { text: `flowchart ${direction}\n${body}`, leftOut: shapes.length - nodes.length - links.length }
}
