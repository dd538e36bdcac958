import type { ShapeInput } from '../../../board/shape'
import type { Diagram } from '../diagram'
import { addNote, styling, type Chart } from './chart'
import { labelWords } from './labels'
import type { StateModel } from './models'

type State = StateModel['states'][number]

/** The palette's black is pale as a fill. */
const INK = '#1d2129'
const DOT = { type: 'ellipse', width: 20, height: 20, stroke: 'black', fill: INK } as const

function lookOf({ id, kind, descriptions, markdown, title }: State, isDown: boolean): ShapeInput {
  if (kind === 'start') return DOT
  if (kind === 'end') return { ...DOT, stroke: 'grey', strokeWidth: 6 }
  if (kind === 'choice') return { type: 'diamond', width: 36, height: 36 }
  if (kind === 'fork' || kind === 'join')
    return { ...DOT, type: 'rectangle', width: isDown ? 96 : 8, height: isDown ? 8 : 96 }
  return {
    type: 'rectangle',
    rounding: 12,
    ...labelWords(descriptions.join('\n') || (title ?? id), !!markdown),
  }
}

export function stateChart(model: StateModel, diagram: Diagram): Chart {
  const { direction, states, regions } = model
  const styleOf = styling(model.classes)
  const links = new Map(model.links.map(({ id, url }) => [id, url]))
  const chart: Chart = {
    direction,
    nodes: [],
    groups: regions.map(({ id, parent, dir }) => ({ id, parent, direction: dir, name: '' })),
    edges: model.transitions.map(({ from, to, label }) => ({
      source: from,
      target: to,
      look: labelWords(label),
    })),
  }
  for (const state of states) {
    const { id, parent, dir } = state
    const look = { ...lookOf(state, direction === 'TB' || direction === 'BT'), ...styleOf(state) }
    if (state.kind === 'composite')
      chart.groups.push({ id, parent, direction: dir, name: look.text ?? '', fill: look.fill })
    else chart.nodes.push({ id, parent, look: { ...look, link: diagram.link(links.get(id)) } })
  }
  const parents = new Map(states.map(({ id, parent }) => [id, parent]))
  for (const { text, target } of model.notes) addNote(chart, text, parents.get(target), target)
  return chart
}
