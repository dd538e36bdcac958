import { common, createLowlight } from 'lowlight'
import type { Color } from '../palette'
import type { Stretch } from './paragraphs'
import { remembering } from './recent'

/** Some grammars take time that grows faster than the code, so a longer block stays in one colour. */
const MAX_COLORED_LENGTH = 10_000

/** The board's own colours, which can be read on both themes and on notes, for highlight.js's scopes. */
const SCOPES: Readonly<Record<Color, string>> = {
  violet: 'keyword doctag template-tag selector-tag name',
  green: 'string regexp addition',
  orange: 'number literal symbol bullet',
  blue: 'title section selector-id selector-class',
  teal: 'type built_in attr attribute variable meta',
  grey: 'comment quote',
  red: 'deletion',
}
const COLORS = new Map(
  Object.entries(SCOPES).flatMap(([color, scopes]) =>
    scopes.split(' ').map((scope) => [`hljs-${scope}`, color]),
  ),
)

const lowlight = createLowlight(common)
const remembered = remembering<Stretch[][]>(2000)

type Tree = ReturnType<typeof lowlight.highlight>

/** The coloured stretches of each line of some code. Undefined for a language that is not known. */
export function colorCode(code: string, language: string): Stretch[][] | undefined {
  if (code.length > MAX_COLORED_LENGTH || !lowlight.registered(language)) return undefined
  return remembered(`${language}\n${code}`, () => {
    const lines: Stretch[][] = [[]]
    function visit(node: Tree['children'][number], color?: Color): void {
      if (node.type === 'element') {
        const [scope] = node.properties.className as string[]
        for (const child of node.children) visit(child, COLORS.get(scope ?? '') ?? color)
      } else if (node.type === 'text') {
        for (const [at, text] of node.value.split('\n').entries()) {
          if (at > 0) lines.push([])
          if (text) lines.at(-1)?.push({ text, format: { color } })
        }
      }
    }
    for (const node of lowlight.highlight(language, code).children) visit(node)
    return lines
  })
}
