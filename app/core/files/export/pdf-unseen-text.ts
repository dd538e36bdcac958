import { PDFHexString, type PDFDocument, type PDFRef } from 'pdf-lib'
import type { Words } from '../../board/text/lines'
import { batchesOf } from '../job'
import { numbers } from './marks'
import type { PageResources } from './pdf-resources'

/** The printable ASCII codes, all of which Courier has at one width. */
export const [FIRST_CODE, CODES, EMS_PER_LETTER] = [0x21, 94, 0.6]

const codeAt = (index: number): string => (FIRST_CODE + index).toString(16)

/** Declares that a font's first codes mean these letters. */
export function meaningsOf({ context }: PDFDocument, letters: readonly string[]): PDFRef {
  // pdf-lib starts a text string with a byte order mark.
  const meanings = letters.map(
    (letter, index) => `<${codeAt(index)}> <${PDFHexString.fromText(letter).asString().slice(4)}>`,
  )
  const map = [
    '/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Unseen def /CMapType 2 def',
    '1 begincodespacerange <00> <ff> endcodespacerange',
    `${letters.length} beginbfchar ${meanings.join(' ')} endbfchar`,
    'endcmap CMapName currentdict /CMap defineresource pop end end',
  ]
  return context.register(context.stream(map.join('\n')))
}

function fontMeaning(pdf: PDFDocument, letters: readonly string[]): PDFRef {
  const { context } = pdf
  return context.register(
    context.obj({
      Type: 'Font',
      Subtype: 'Type1',
      BaseFont: 'Courier',
      Encoding: 'WinAnsiEncoding',
      ToUnicode: meaningsOf(pdf, letters),
    }),
  )
}

/** The commands for a line that is not drawn but can be searched and copied, in any script. */
export function unseenText(pdf: PDFDocument, line: Words, resources: PageResources): string {
  // Readers expect letters in the order that they are seen.
  const letters = line.rtl ? [...line.text].reverse() : [...line.text]
  const shown = batchesOf(letters, CODES).map((batch) => {
    const font = resources.nameOf('Font', fontMeaning(pdf, batch))
    return `${font} 1 Tf <${batch.map((_, index) => codeAt(index)).join('')}> Tj`
  })
  const stretch = line.width / (letters.length * EMS_PER_LETTER)
  return `BT 3 Tr ${numbers(stretch, 0, 0, -line.fontSize, line.x, line.baseline)} Tm ${shown.join(' ')} ET`
}
