import { PDFDocument } from 'pdf-lib'
import { edge, model, mxfile, vertex } from '../../unit/files/diagram-files'
import { diagrams } from '../everyday'

export interface Format {
  readonly name: string
  readonly extension: string
  /** How many of its things a usual file has. */
  readonly usual: number
  readonly things: string
  write(count: number): string | Promise<Uint8Array>
}

function diagram(count: number) {
  const { elements } = diagrams(count, 7)
  const boxes = elements.filter(({ type }) => type !== 'elbow').map((it) => ({ text: 'Service', ...it }))
  return { boxes, arrows: elements.filter(({ type }) => type === 'elbow') }
}

function mermaid(count: number): string {
  const steps = Array.from({ length: count - 1 }, (_, at) => {
    const back = at % 9 === 8 ? `\nn${at + 1} -->|retry| n${at - 3}` : ''
    return `n${Math.floor(at * 0.8)} --> n${at + 1}[Step ${at + 1}]${back}`
  })
  return `flowchart TD\n${steps.join('\n')}`
}

function drawio(count: number): string {
  const { boxes, arrows } = diagram(count)
  return mxfile(
    model(
      ...boxes.map(({ id, x, y, width, height, text }) =>
        vertex(id, 'rounded=1', [x, y, width, height], text),
      ),
      ...arrows.map(({ start, end }, at) => edge(at, start, end, 'edgeStyle=orthogonalEdgeStyle')),
    ),
  )
}

function tldraw(count: number): string {
  const { boxes, arrows } = diagram(count)
  const shape = (id, type, x, y, props) => ({ typeName: 'shape', id, type, x, y, parentId: 'page', props })
  const tie = (boundShapeId) => ({ type: 'binding', boundShapeId })
  const records = [
    { typeName: 'page', id: 'page', name: 'Page', index: 'a1' },
    ...boxes.map(({ id, x, y, width: w, height: h, text }) =>
      shape(id, 'geo', x, y, { geo: 'rectangle', w, h, text }),
    ),
    ...arrows.map(({ id, x, y, start, end }) =>
      shape(id, 'arrow', x, y, { start: tie(start), end: tie(end) }),
    ),
  ]
  return JSON.stringify({
    tldrawFileFormatVersion: 1,
    records: records.map((it) => ({ index: 'a1', ...it })),
  })
}

function canvas(count: number): string {
  const { boxes, arrows } = diagram(count)
  return JSON.stringify({
    nodes: boxes.map((box) => ({ ...box, type: 'text', text: `**${box.text}**` })),
    edges: arrows.map(({ id, start, end }) => ({ id, fromNode: start, toNode: end })),
  })
}

async function handout(count: number): Promise<Uint8Array> {
  const pdf = await PDFDocument.create()
  for (let page = 0; page < count; page++)
    pdf.addPage().drawText(`A line of page ${page}.\n`.repeat(30), { x: 50, y: 780 })
  return pdf.save()
}

export const FORMATS: Format[] = [
  { name: 'Mermaid', extension: 'mmd', usual: 20, things: 'nodes', write: mermaid },
  { name: 'draw.io', extension: 'drawio', usual: 200, things: 'shapes', write: drawio },
  { name: 'tldraw', extension: 'tldr', usual: 200, things: 'shapes', write: tldraw },
  { name: 'JSON Canvas', extension: 'canvas', usual: 200, things: 'shapes', write: canvas },
  { name: 'PDF', extension: 'pdf', usual: 20, things: 'pages', write: handout },
]
