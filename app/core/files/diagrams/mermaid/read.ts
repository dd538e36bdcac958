import { LimitError } from '@mermaid-js/core/limits'
import { createMermaid, MermaidError } from 'mermaid'
import { newId } from '../../../board/new-id'
import type { Drawing } from '../../drawing'
import { decodeText } from '../../import/decode-text'
import { mindMapFrom } from '../../import/outline'
import { FILE_LIMITS } from '../../limits'
import { tally } from '../../notices'
import { Refusal, refusing } from '../../refusal'
import { Diagram } from '../diagram'
import { drawChart } from './chart'
import { classChart, erChart } from './classes'
import { noteExtras } from './extras'
import { flowChart } from './flowchart'
import { labelWords } from './labels'
import type { ClassModel, ErModel, FlowModel, MindmapModel, SequenceModel, StateModel } from './models'
import { drawSequence } from './sequence'
import { sourcesIn, type Source } from './source'
import { stateChart } from './states'

const TITLE_SIZE = 24

const mermaid = createMermaid()
mermaid.initialize({
  securityLevel: 'strict',
  maxTextSize: FILE_LIMITS.mermaidLetters,
  maxEdges: FILE_LIMITS.mermaidArrows,
})

function drawMindMap({ nodes }: MindmapModel, diagram: Diagram): void {
  const items = nodes.map(({ label, markdown, depth }) => ({
    text: labelWords(label, markdown).text,
    indent: depth,
  }))
  if (items.length > 0) for (const shape of mindMapFrom(items).shapes) diagram.add(shape)
}

/** False for a kind of diagram that has no shapes here. */
function drawModel(type: string, model: unknown, diagram: Diagram): boolean {
  if (type.startsWith('flowchart')) drawChart(flowChart(model as FlowModel, diagram), diagram)
  else if (type.startsWith('class')) drawChart(classChart(model as ClassModel, diagram), diagram)
  else if (type.startsWith('state')) drawChart(stateChart(model as StateModel, diagram), diagram)
  else if (type === 'er') drawChart(erChart(model as ErModel), diagram)
  else if (type === 'sequence') drawSequence(model as SequenceModel, diagram)
  else if (type === 'mindmap') drawMindMap(model as MindmapModel, diagram)
  else return false
  return true
}

/** Adds a diagram as a page, and gives its title. */
async function draw(text: string, diagram: Diagram): Promise<string> {
  const types = [mermaid.detectType(text)]
  // Apart from the parsing, so that the text is not blamed when the server is away.
  await refusing('unfetched', () => mermaid.preload({ types }))
  const { diagramType, parse } = await mermaid.prepare(text)
  const title = labelWords((parse.model as { title?: string }).title ?? '').text
  diagram.startPage(title)
  if (drawModel(diagramType, parse.model, diagram)) {
    parse.embeds?.forEach(() => tally(diagram.notices, 'standIn'))
    noteExtras(diagramType, parse.model, diagram.notices)
    const heading = {
      type: 'text',
      text: title,
      fontSize: TITLE_SIZE,
      align: 'start',
      y: -3.5 * TITLE_SIZE,
    } as const
    if (title) diagram.add({ ...heading, id: newId() })
  } else {
    const { svg, width, height } = await mermaid.render('diagram', text)
    diagram.add({
      id: newId(),
      width,
      height,
      ...diagram.picture(new Blob([svg], { type: 'image/svg+xml' })),
    })
    tally(diagram.notices, 'pictured')
  }
  return title
}

function refusalFor(error: unknown, { linesBefore }: Source): unknown {
  if (error instanceof LimitError) return new Refusal('mermaidSize', error)
  if (!(error instanceof MermaidError)) return error
  if (error.code === 'LIMIT') return new Refusal('mermaidSize', error)
  const line = linesBefore + error.line
  if (error.code === 'UNSUPPORTED_DIAGRAM') return new Refusal('mermaidKind', error, { line, problem: '' })
  return new Refusal('mermaid', error, { line, problem: error.shortMessage })
}

/** Reads a Mermaid diagram, or those in a page of Markdown, with Mermaid's own parser. It needs no DOM. */
export async function readMermaid(file: Blob): Promise<Drawing> {
  if (file.size > FILE_LIMITS.csvBytes) throw new Refusal('mermaidSize')
  const { sources, hasProse } = sourcesIn(decodeText(new Uint8Array(await file.arrayBuffer())).text)
  const letters = sources.reduce((sum, { text }) => sum + text.length, 0)
  if (letters > FILE_LIMITS.mermaidLetters) throw new Refusal('mermaidSize')
  const diagram = new Diagram()
  if (hasProse) tally(diagram.notices, 'prose')
  const titles: string[] = []
  for (const source of sources)
    titles.push(await draw(source.text, diagram).catch((error) => Promise.reject(refusalFor(error, source))))
  return diagram.finish(titles.length === 1 ? titles[0] : '')
}
