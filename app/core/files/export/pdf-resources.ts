import { PDFName, type PDFDocument, type PDFPage, type PDFRef } from 'pdf-lib'
import { numbers, splitAlpha } from './marks'

type ResourceKind = 'Font' | 'XObject' | 'ExtGState'

/** Gives a page's drawing commands names for the fonts, pictures and opacities that they use. */
export class PageResources {
  private readonly names = new Map<PDFRef | number, string>()

  constructor(
    private readonly pdf: PDFDocument,
    private readonly page: PDFPage,
  ) {}

  nameOf(kind: ResourceKind, ref: PDFRef): string {
    return this.names.get(ref) ?? this.register(kind, ref, ref)
  }

  /** The commands that set the fill (`rg`) or stroke (`RG`) colour, and the opacity of both. */
  paint(operator: 'rg' | 'RG', hex: string, opacity: number): string {
    const { rgb, alpha } = splitAlpha(hex)
    const channels = [1, 3, 5].map((at) => parseInt(rgb.slice(at, at + 2), 16) / 255)
    return `${numbers(...channels)} ${operator} ${this.opacity(alpha * opacity)}`
  }

  opacity(share: number): string {
    const percent = Math.round(share * 100)
    const state = (): PDFRef =>
      this.pdf.context.register(this.pdf.context.obj({ ca: percent / 100, CA: percent / 100 }))
    return `${this.names.get(percent) ?? this.register('ExtGState', percent, state())} gs`
  }

  private register(kind: ResourceKind, key: PDFRef | number, ref: PDFRef): string {
    const name = PDFName.of(`R${this.names.size}`)
    this.page.node.normalizedEntries()[kind].set(name, ref)
    this.names.set(key, name.asString())
    return name.asString()
  }
}
