import {
  decodePDFRawStream,
  PDFArray,
  PDFDict,
  PDFName,
  PDFNull,
  PDFNumber,
  PDFRawStream,
  PDFRef,
  type PDFContext,
  type PDFObject,
  type PDFPageLeaf,
} from 'pdf-lib'
import { withoutJpegNotes } from './jpeg-notes'
import { CATALOG_NUMBER } from './parts'

/** An object of the source that some page is drawn with, under a new number. */
export interface Kept {
  readonly number: number
  readonly source?: PDFObject
  readonly uses: Set<Kept>
  value: PDFObject
}

const PAGE_KEYS = ['MediaBox', 'CropBox', 'Rotate', 'UserUnit', 'Group', 'Contents']
const RESOURCE_KINDS = ['Font', 'XObject', 'ExtGState', 'ColorSpace', 'Pattern', 'Shading', 'Properties']
/** What an annotation looks like. Its author, date, note and actions are not among these. */
const LOOK_KEYS =
  'Subtype Rect F AP AS C IC CA BS Border BE RD QuadPoints InkList L LE Vertices OC Rotate Name DA Q MK'.split(
    ' ',
  )
const FIELD_KEYS = ['FT', 'Ff', 'V', 'DA', 'Q', 'MaxLen', 'Opt']
const UNDRAWN_ANNOTATION = /^\/(FileAttachment|Popup|RichMedia|Screen|Movie|Sound|3D)$/
const PRIVATE_KEY =
  /^\/(Metadata|PieceInfo|LastModified|PTEX\..*|AF|EF|AA|JS|OPI|Ref|Alternates|CreatorInfo|User)$/
const PRIVATE_TYPE = /^\/(Catalog|Pages?|Annot|Action|Filespec|EmbeddedFile|Metadata|StructElem)$/
const [HIDDEN_FLAGS, PASSWORD_FLAG] = [2 | 32, 1 << 13]
/** Shorter commands are kept unpacked, so that they are packed together with the page's words. */
const MAX_PLAIN_BYTES = 256 * 1024
/** Words in hex share nothing with the page's words, and pack better apart. */
const HEX_WORDS = /<[\da-f]{4,}>\s*(Tj|[-\d\]])/i

export const entryOf = (dict: PDFObject | undefined, key: string): PDFObject | undefined =>
  dict instanceof PDFDict ? dict.lookup(PDFName.of(key)) : undefined

export const itemsOf = (list: PDFObject | undefined): (PDFObject | undefined)[] =>
  list instanceof PDFArray ? list.asArray().map((_, index) => list.lookup(index)) : [list]

const hasFlag = (flags: PDFObject | undefined, flag: number): boolean =>
  flags instanceof PDFNumber && (flags.asNumber() & flag) !== 0

/** A name as it is compared. Bytes above ASCII count as alike, since decoders differ on them. */
const unescaped = (name: string): string =>
  name
    .replace(/#([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/[^ -~]/g, '?')

/** Copies what pages are drawn with, and nothing else. An object that several pages use is copied once. */
export class PageObjects {
  private readonly kept = new Map<PDFObject, Kept>()
  private readonly commands = new Map<PDFObject, { names: Set<string>; plain?: Uint8Array }>()

  constructor(private readonly context: PDFContext) {}

  /** A page's dictionary. It has the same number in each page's own file. */
  pageOf(leaf: PDFPageLeaf): Kept {
    const value = this.context.obj({ Type: 'Page', Parent: PDFRef.of(CATALOG_NUMBER + 1) })
    const page: Kept = { number: CATALOG_NUMBER + 2, uses: new Set(), value }
    const inherited = (key: string): PDFObject | undefined => leaf.getInheritableAttribute(PDFName.of(key))
    const streams = itemsOf(entryOf(leaf, 'Contents'))
    const resources = this.resourcesFor(streams, this.context.lookup(inherited('Resources')), page)
    value.set(PDFName.Resources, resources)
    for (const key of PAGE_KEYS) {
      const entry = inherited(key)
      if (entry) value.set(PDFName.of(key), this.copy(entry, page))
    }
    const annotations = itemsOf(entryOf(leaf, 'Annots')).flatMap((item) => this.lookOf(item, page))
    if (annotations.length > 0) value.set(PDFName.Annots, this.context.obj(annotations))
    return page
  }

  private lookOf(annotation: PDFObject | undefined, user: Kept): PDFRef[] {
    if (!(annotation instanceof PDFDict)) return []
    const kind = String(entryOf(annotation, 'Subtype'))
    if (UNDRAWN_ANNOTATION.test(kind) || hasFlag(entryOf(annotation, 'F'), HIDDEN_FLAGS)) return []
    if (kind === '/Link' && String(itemsOf(entryOf(annotation, 'Border'))[2]) === '0') return []
    const fields = new Set<PDFDict>([annotation])
    for (const field of kind === '/Widget' ? fields : []) {
      const parent = entryOf(field, 'Parent')
      if (parent instanceof PDFDict) fields.add(parent)
    }
    const keys = [
      ...LOOK_KEYS,
      ...(kind === '/Widget' ? FIELD_KEYS : kind === '/FreeText' ? ['Contents'] : []),
    ]
    const look = this.context.obj({})
    for (const key of keys) {
      const entry = [...fields].map((field) => field.get(PDFName.of(key))).find(Boolean)
      if (entry) look.set(PDFName.of(key), entry)
    }
    // A signature's value names the signer.
    if (entryOf(look, 'V') instanceof PDFDict || hasFlag(entryOf(look, 'Ff'), PASSWORD_FLAG))
      look.delete(PDFName.of('V'))
    // A reader tells annotations apart by their numbers.
    return [this.keep(look, user)]
  }

  private namesIn(stream: PDFObject | undefined): ReadonlySet<string> {
    if (!(stream instanceof PDFRawStream)) return new Set()
    const known = this.commands.get(stream)
    if (known) return known.names
    if (itemsOf(entryOf(stream.dict, 'DecodeParms')).some((options) => entryOf(options, 'Predictor')))
      throw new Error('pdf-lib cannot unpack these commands.')
    const plain = decodePDFRawStream(stream).decode()
    const text = new TextDecoder('latin1').decode(plain)
    const names = new Set(text.match(/\/[^\0\t\n\f\r ()<>[\]{}/%]*/g)?.map(unescaped))
    this.commands.set(stream, {
      names,
      plain: plain.length < MAX_PLAIN_BYTES && !HEX_WORDS.test(text) ? plain : undefined,
    })
    return names
  }

  /** Only the resources that the commands name. Many programs give every page those of the whole file. */
  private resourcesFor(streams: (PDFObject | undefined)[], all: PDFObject | undefined, user: Kept): PDFDict {
    const names = new Set(['/DefaultGray', '/DefaultRGB', '/DefaultCMYK'])
    const readers = new Set(streams)
    const lists = RESOURCE_KINDS.map((kind) => [kind, entryOf(all, kind)] as const)
    for (const stream of readers) {
      for (const name of this.namesIn(stream)) {
        names.add(name)
        for (const [, list] of lists) {
          const resource = entryOf(list, name.slice(1))
          const dict = resource instanceof PDFRawStream ? resource.dict : resource
          // A form or a drawn font with no resources of its own takes those of its user.
          if (!entryOf(dict, 'Resources')) for (const inner of commandsOf(resource)) readers.add(inner)
        }
      }
    }
    const used = this.context.obj({})
    for (const [kind, list] of lists) {
      if (!(list instanceof PDFDict)) continue
      const entries = list.entries().filter(([name]) => names.has(unescaped(`/${name.decodeText()}`)))
      if (entries.length > 0) used.set(PDFName.of(kind), this.dictOf(entries, user))
    }
    return used
  }

  private dictOf(entries: [PDFName, PDFObject][], user: Kept): PDFDict {
    const copies = new Map(entries.map(([key, value]) => [key, this.copy(value, user)]))
    return PDFDict.fromMapWithContext(copies, this.context)
  }

  private keep(source: PDFObject, user: Kept): PDFRef {
    let kept = this.kept.get(source)
    if (!kept) {
      kept = { number: CATALOG_NUMBER + 3 + this.kept.size, source, uses: new Set(), value: PDFNull }
      this.kept.set(source, kept)
      kept.value = this.copy(source, kept)
    }
    user.uses.add(kept)
    return PDFRef.of(kept.number)
  }

  private copy(value: PDFObject, user: Kept): PDFObject {
    if (value instanceof PDFRef) return this.keep(this.context.lookup(value) ?? PDFNull, user)
    if (value instanceof PDFArray)
      return this.context.obj(value.asArray().map((item) => this.copy(item, user)))
    const dict = value instanceof PDFRawStream ? value.dict : value
    if (!(dict instanceof PDFDict)) return value
    if (PRIVATE_TYPE.test(String(entryOf(dict, 'Type')))) return PDFNull
    const isCopied = (key: PDFName): boolean =>
      key !== PDFName.Resources &&
      !PRIVATE_KEY.test(String(key)) &&
      (dict === value || key !== PDFName.Length)
    const copy = this.dictOf(
      dict.entries().filter(([key]) => isCopied(key)),
      user,
    )
    const resources = entryOf(dict, 'Resources')
    if (resources) copy.set(PDFName.Resources, this.resourcesFor(commandsOf(value), resources, user))
    if (!(value instanceof PDFRawStream)) return copy
    const plain = this.commands.get(value)?.plain
    if (plain) for (const key of ['Filter', 'DecodeParms']) copy.delete(PDFName.of(key))
    const isJpeg = itemsOf(entryOf(dict, 'Filter')).join() === '/DCTDecode'
    return PDFRawStream.of(copy, plain ?? (isJpeg ? withoutJpegNotes(value.contents) : value.contents))
  }
}

/** The drawing commands of a form, a pattern or a font whose letters are drawings. */
function commandsOf(resource: PDFObject | undefined): (PDFObject | undefined)[] {
  if (resource instanceof PDFRawStream) return entryOf(resource.dict, 'BBox') ? [resource] : []
  const letters = entryOf(resource, 'CharProcs')
  return letters instanceof PDFDict ? letters.keys().map((letter) => letters.lookup(letter)) : []
}
