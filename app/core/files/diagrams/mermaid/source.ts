/** A diagram's text, and how many lines stand before it in its file. */
export interface Source {
  readonly text: string
  readonly linesBefore: number
}

const FENCE = /^\s*(`{3,}|~{3,}|:{3})\s*(\w*)/
/** Mermaid takes any text that starts with one of its keywords. Many are everyday words, so this asks for more. */
const HEADERS = [
  /^(graph|flowchart(-elk)?)(\s+(TB|TD|BT|LR|RL)\b|\s*;?$)/,
  /^((sequence|class|state|er|requirement)Diagram|gitGraph|quadrantChart|C4[A-Z]\w+|[a-z][\w-]{1,20}-beta)\b/,
  /^(mindmap|gantt|journey|timeline|kanban|sankey|block|packet|treemap|architecture|radar|venn|zenuml)$/,
  /^(pie|xychart)($|\s+(title|showData|horizontal)\b)/,
]

const linesOf = (text: string): string[] => text.replace(/^\ufeff/, '').split(/\r\n?|\n/)

/** The diagrams in a text: its fenced `mermaid` blocks, or else all of it. `hasProse` if there is more around them. */
export function sourcesIn(text: string): { sources: Source[]; isFenced: boolean; hasProse: boolean } {
  const lines = linesOf(text)
  const blocks: { from: number; to: number }[] = []
  let [fence, isInside, hasProse] = ['', false, false]
  for (const [at, line] of lines.entries()) {
    const [, mark = '', language = ''] = FENCE.exec(line) ?? []
    const block = blocks.at(-1)
    if (fence && mark.startsWith(fence) && !language) {
      if (isInside && block) block.to = at
      ;[fence, isInside] = ['', false]
    } else if (mark && !fence) {
      ;[fence, isInside] = [mark, language === 'mermaid']
      if (isInside) blocks.push({ from: at + 1, to: lines.length })
    } else if (!isInside && line.trim()) hasProse = true
  }
  const isFenced = blocks.length > 0
  const sources = (isFenced ? blocks : [{ from: 0, to: lines.length }]).map(({ from, to }) => {
    // Front matter counts only on the first line.
    while (from < to && !lines[from]?.trim()) from++
    return { text: lines.slice(from, to).join('\n'), linesBefore: from }
  })
  return { sources, isFenced, hasProse: isFenced && hasProse }
}

function startsAsMermaid(text: string): boolean {
  const body = text
    .replace(/^\s*---\n.*?\n\s*---\n/s, '')
    .replace(/%%\{[^%]*\}%%/g, '')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith('%%'))
  const [header = ''] = body
  return (body.length > 1 || header.includes('--')) && HEADERS.some((pattern) => pattern.test(header))
}

/** Whether words are Mermaid and nothing else, or with `amongProse`, hold some. */
export function isMermaid(text: string, amongProse = false): boolean {
  const { sources, isFenced, hasProse } = sourcesIn(text)
  return isFenced ? amongProse || !hasProse : startsAsMermaid(sources[0]?.text ?? '')
}

const SEARCHED_BYTES = 2 ** 20

export async function isMermaidFile(file: Blob): Promise<boolean> {
  const name = file instanceof File ? file.name : ''
  if (/\.[ct]sv$/i.test(name)) return false
  return /\.(mmd|mermaid)$/i.test(name) || isMermaid(await file.slice(0, SEARCHED_BYTES).text(), true)
}

export const mermaidFile = (text: string): File => new File([text], 'Mermaid.mmd')
