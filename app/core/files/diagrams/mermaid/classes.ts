import type { ShapeInput } from '../../../board/shape'
import type { Head } from '../../../board/style'
import type { Diagram } from '../diagram'
import { plainWords, WordsBuilder, type Words } from '../words'
import { addNote, styling, type Chart } from './chart'
import { labelWords } from './labels'
import type { ClassModel, ErModel } from './models'

type Member = ClassModel['classes'][number]['methods'][number]

const RELATION_HEADS: Readonly<Record<ClassModel['relations'][number]['end']['type'], Head>> = {
  none: 'none',
  aggregation: 'diamond-outline',
  extension: 'triangle-outline',
  composition: 'diamond',
  dependency: 'arrow',
  lollipop: 'circle-outline',
}
const CARDINALITY_HEADS: Readonly<Record<ErModel['relationships'][number]['to']['cardinality'], Head>> = {
  zeroOrOne: 'zero-or-one',
  zeroOrMore: 'zero-or-many',
  oneOrMore: 'one-or-many',
  onlyOne: 'exactly-one',
  mdParent: 'diamond',
}
const NAME = { bold: true } as const

/** A class box, with a compartment for each list that has lines. */
function boxOf(...compartments: (readonly Words[])[]): ShapeInput {
  const words = new WordsBuilder()
  for (const lines of compartments.filter(({ length }) => length > 0)) {
    for (const line of lines) {
      words.addWords(line)
      words.endLine()
    }
    words.add('\n')
  }
  const hasMembers = compartments.slice(1).some(({ length }) => length > 0)
  return { type: 'class', ...words.finish(), fontSize: 14, align: hasMembers ? 'start' : 'center' }
}

/** Mermaid writes `List<int>` as `List~int~`. */
const withGenerics = (text: string): string =>
  text.replace(/~(?=[\p{L}\p{N}_?])/gu, '&lt;').replaceAll('~', '&gt;')

function memberWords({ kind, visibility, name, parameters, returnType, classifier }: Member): Words {
  const signature = kind === 'method' ? `${name}(${parameters})${returnType && ` : ${returnType}`}` : name
  const format =
    classifier === '$' ? { underline: true as const } : classifier === '*' ? { italic: true as const } : {}
  return labelWords(visibility + withGenerics(signature), false, format)
}

export function classChart(model: ClassModel, diagram: Diagram): Chart {
  const styleOf = styling(model.styleClasses)
  const chart: Chart = {
    direction: model.direction,
    groups: model.namespaces.map(({ id, parent, label }) => ({
      id: `namespace ${id}`,
      parent: parent && `namespace ${parent}`,
      name: labelWords(label).text,
    })),
    nodes: model.classes.map((one) => {
      const name = one.label + (one.type && `&lt;${withGenerics(one.type)}&gt;`)
      const heading = [
        ...one.annotations.map((annotation) => plainWords(`«${annotation}»`)),
        labelWords(name, one.markdown, NAME),
      ]
      const box = boxOf(heading, one.attributes.map(memberWords), one.methods.map(memberWords))
      const look = { ...box, ...styleOf(one), link: diagram.link(one.link) }
      return { id: one.id, parent: one.parent && `namespace ${one.parent}`, look }
    }),
    edges: model.relations.map(({ start, end, line, label = '' }) => ({
      ...{ source: start.id, target: end.id, startLabel: start.multiplicity, endLabel: end.multiplicity },
      look: {
        ...labelWords(label),
        dash: line === 'dotted' ? 'dashed' : 'solid',
        startHead: RELATION_HEADS[start.type],
        endHead: RELATION_HEADS[end.type],
      },
    })),
  }
  for (const { id, label } of model.interfaces)
    chart.nodes.push({ id, look: { type: 'rectangle', stroke: 'none', fill: 'none', ...labelWords(label) } })
  const known = new Set(model.classes.map(({ id }) => id))
  for (const { text, parent, class: about = '' } of model.notes)
    addNote(chart, text, parent && `namespace ${parent}`, known.has(about) ? about : undefined)
  return chart
}

export function erChart(model: ErModel): Chart {
  const styleOf = styling(model.classes.map(({ name, styles }) => ({ id: name, styles })))
  const groupIds = new Set(model.subgraphs.map(({ name }) => name))
  const parents = new Map(
    model.subgraphs.flatMap(({ name, members }) => members.map((member) => [member, name])),
  )
  return {
    direction: model.direction,
    groups: model.subgraphs.map(({ name, title, titleMarkdown, direction }) => ({
      ...{ id: name, parent: parents.get(name), direction },
      name: labelWords(title, titleMarkdown).text,
    })),
    nodes: model.entities
      .filter(({ name }) => !groupIds.has(name))
      .map((entity) => {
        const attributes = entity.attributes.map(({ type, name, keys, comment }) =>
          labelWords(
            `${withGenerics(type)} ${name} <b>${keys.join(', ')}</b>${comment && ` <i>${comment}</i>`}`,
          ),
        )
        const name = labelWords(
          entity.alias || entity.name,
          entity.aliasMarkdown ?? entity.nameMarkdown,
          NAME,
        )
        const look = { ...boxOf([name], attributes), ...styleOf(entity) }
        return { id: entity.name, parent: parents.get(entity.name), look }
      }),
    edges: model.relationships.map(({ from, to, identifying, label, labelMarkdown }) => ({
      source: from.name,
      target: to.name,
      look: {
        ...labelWords(label, labelMarkdown),
        dash: identifying ? 'solid' : 'dashed',
        startHead: CARDINALITY_HEADS[from.cardinality],
        endHead: CARDINALITY_HEADS[to.cardinality],
      },
    })),
  }
}
