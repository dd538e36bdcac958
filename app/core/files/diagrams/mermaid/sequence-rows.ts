import type { ShapePatch } from '../../../board/shape'
import { colorFrom } from '../../colors'
import type { Words } from '../words'
import { labelWords } from './labels'
import type { SequenceModel } from './models'

type Statement = SequenceModel['statements'][number]

/** A step down a sequence diagram. Participants are named by their columns. */
export type Row =
  | { readonly kind: 'message'; readonly from: number; readonly to: number; readonly look: ShapePatch }
  | {
      readonly kind: 'note'
      readonly from: number
      readonly to: number
      readonly side: number
      readonly words: Words
    }
  | { readonly kind: 'activation'; readonly column: number; readonly isActive: boolean }
  | { readonly kind: 'open'; readonly name: string; readonly fill: string }
  | { readonly kind: 'section'; readonly name: string }
  | { readonly kind: 'close' }

const SIDES = { left: -1, over: 0, right: 1 }

function lookOf(arrow: string): ShapePatch {
  const dash = arrow.includes('dotted') ? 'dashed' : 'solid'
  const head = arrow.includes('cross') ? 'one' : /point|stick/.test(arrow) ? 'arrow' : 'triangle'
  const isReversed = arrow.includes('reverse')
  return {
    dash,
    startHead: isReversed || arrow.includes('bidirectional') ? head : 'none',
    endHead: isReversed || arrow.includes('open') ? 'none' : head,
  }
}

/** A diagram's nested statements, as one list from top to bottom. */
export function rowsOf({ participants, statements }: SequenceModel): Row[] {
  const columns = new Map(participants.map(({ id }, at) => [id, at]))
  const columnOf = (id = ''): number => columns.get(id) ?? 0
  const rows: Row[] = []
  let numbering = { next: 1, step: 1, isShown: false }

  function visit(statement: Statement): void {
    if (statement.kind === 'message') {
      const [from, to] = [columnOf(statement.from), columnOf(statement.to)]
      const number = numbering.isShown ? `${+numbering.next.toFixed(2)}. ` : ''
      numbering.next += numbering.step
      rows.push({
        kind: 'message',
        from,
        to,
        look: { ...lookOf(statement.arrow), ...labelWords(number + statement.text) },
      })
      const isActive = statement.activation === 'activate'
      if (statement.activation) rows.push({ kind: 'activation', column: isActive ? to : from, isActive })
    } else if (statement.kind === 'note') {
      const over = statement.participants.map(columnOf)
      const [from, to] = [Math.min(...over), Math.max(...over)]
      rows.push({
        kind: 'note',
        from,
        to,
        side: SIDES[statement.placement],
        words: labelWords(statement.text),
      })
    } else if (statement.kind === 'activation') {
      rows.push({ kind: 'activation', column: columnOf(statement.participant), isActive: statement.active })
    } else if (statement.kind === 'autonumber') {
      const { start = numbering.next, step = numbering.step, visible } = statement
      numbering = { next: start, step, isShown: visible }
    } else if (statement.kind === 'rect') {
      rows.push({ kind: 'open', name: '', fill: colorFrom(statement.color) })
      statement.statements.forEach(visit)
      rows.push({ kind: 'close' })
    } else {
      for (const [at, { label, statements }] of statement.sections.entries()) {
        const condition = label && `[${labelWords(label).text}]`
        const name = `${statement.fragment.replace('_over', '')} ${condition}`.trim()
        rows.push(at === 0 ? { kind: 'open', name, fill: 'none' } : { kind: 'section', name: condition })
        statements.forEach(visit)
      }
      rows.push({ kind: 'close' })
    }
  }
  statements.forEach(visit)
  return rows
}
