import { Parser } from 'htmlparser2'
import { Refusal } from '../core/files/refusal'

/** Values are as they are written, with their entities. */
export type Attributes = Readonly<Record<string, string>>

/** An SVG's text, cut around its root's tag. It stays text: in a DOM, its event handlers would be the page's. */
export interface SvgSource {
  readonly attributes: Attributes
  /** The file with other attributes on its root. */
  with(attributes: Attributes): Blob
}

export function svgSourceOf(text: string): SvgSource {
  let source: SvgSource | undefined
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        parser.pause()
        const before = text.slice(0, text.lastIndexOf('<', parser.endIndex))
        const after = text.slice(parser.endIndex - (text[parser.endIndex - 1] === '/' ? 1 : 0))
        const written = ([key, value]: [string, string]): string =>
          ` ${key}="${value.replaceAll('"', '&quot;')}"`
        source ??= {
          attributes,
          with: (others) =>
            new Blob([before, `<${name}`, ...Object.entries(others).map(written), after], {
              type: 'image/svg+xml',
            }),
        }
      },
    },
    { xmlMode: true, decodeEntities: false },
  )
  parser.write(text)
  if (!source) throw new Refusal('picture')
  return source
}
