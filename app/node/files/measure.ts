import { inflateSync } from 'node:zlib'
import * as harfbuzz from 'harfbuzzjs'
import type { Face, MeasureText } from '../../core/board/text/fonts'
import { bundledFace, nameOf, patternOf } from '../../core/files/export/fonts'
import { fontOfTables, tablesOfWoff } from '../../core/files/export/woff'
import { FONT_SOURCES, type FontOnDisk } from './font-sources'
import { EMOJI, widthInSystemFont } from './system-fonts'

const MAX_CACHED_WIDTHS = 50_000
/** Widths come as whole numbers, of which an em has this many. */
const EM = 2 ** 16

/** A font file, ready to set text as a browser does, with its kerning, ligatures and alternate letters. */
const shapers = new Map<FontOnDisk, harfbuzz.Font>()
const buffer = new harfbuzz.Buffer()

function shaperOf(file: FontOnDisk): harfbuzz.Font {
  let shaper = shapers.get(file)
  if (shaper) return shaper
  const woff = file.readNow('woff')
  const tables = tablesOfWoff(woff).map(({ bytes, isDeflated, ...table }) => ({
    ...table,
    plain: isDeflated ? inflateSync(bytes) : new Uint8Array(bytes),
  }))
  shaper = new harfbuzz.Font(new harfbuzz.Face(new harfbuzz.Blob(fontOfTables(woff, tables))))
  shaper.setScale(EM, EM)
  shapers.set(file, shaper)
  return shaper
}

function shape(text: string, shaper: harfbuzz.Font): void {
  buffer.reset()
  buffer.addText(text)
  buffer.guessSegmentProperties()
  harfbuzz.shape(shaper, buffer)
}

/** A letter with its accents, or the parts of one emoji, which one font must draw together. */
const CLUSTER =
  /\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}]|\u200d\p{Extended_Pictographic}?)*/gsu

class Ruler {
  private readonly files: readonly { file: FontOnDisk; range: RegExp }[]
  private readonly widths = new Map<string, number>()
  private readonly owners = new Map<string, harfbuzz.Font | null>()

  constructor(private readonly face: Face) {
    const name = nameOf(bundledFace(face, FONT_SOURCES))
    const files = FONT_SOURCES.filter((file) => nameOf(file) === name)
    this.files = files.map((file) => ({ file, range: patternOf(file) }))
  }

  widthOf(text: string): number {
    let width = this.widths.get(text)
    if (width !== undefined) return width
    if (this.widths.size >= MAX_CACHED_WIDTHS) for (const cache of [this.widths, this.owners]) cache.clear()
    // A canvas draws every kind of white space as a space.
    width = this.measure(text.replace(/[\t-\r]/g, ' '))
    this.widths.set(text, width)
    return width
  }

  private measure(text: string): number {
    const runs: { text: string; owner: harfbuzz.Font | null }[] = []
    for (const cluster of text.match(CLUSTER) ?? []) {
      const [owner, run] = [this.ownerOf(cluster), runs.at(-1)]
      if (run?.owner === owner) run.text += cluster
      else runs.push({ text: cluster, owner })
    }
    return runs.reduce((sum, { text, owner }) => {
      if (!owner) return sum + widthInSystemFont(text.match(CLUSTER) ?? [], this.face)
      shape(text, owner)
      return sum + buffer.getGlyphPositions().reduce((width, { xAdvance }) => width + xAdvance, 0) / EM
    }, 0)
  }

  /** As in CSS, the last file that claims a letter and has it. */
  private ownerOf(cluster: string): harfbuzz.Font | null {
    let owner = this.owners.get(cluster)
    if (owner !== undefined) return owner
    const found = this.files.findLast(({ file, range }) => {
      if (EMOJI.test(cluster) || !range.test(cluster)) return false
      shape(cluster, shaperOf(file))
      return buffer.getGlyphInfos().every(({ codepoint: glyph }) => glyph !== 0)
    })
    owner = found ? shaperOf(found.file) : null
    this.owners.set(cluster, owner)
    return owner
  }
}

const rulers = new Map<string, Ruler>()

/** Measures with the bundled fonts and HarfBuzz, which browsers use too. A file is read when a letter first needs it. */
export const measureText: MeasureText = (text, font, emphasis) => {
  const name = nameOf({ font, emphasis })
  const ruler = rulers.get(name) ?? new Ruler({ font, emphasis })
  rulers.set(name, ruler)
  return ruler.widthOf(text)
}
