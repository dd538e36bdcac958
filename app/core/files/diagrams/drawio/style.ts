import type { Color } from '../../../board/palette'
import type { Alignment, Style as ShapeStyle } from '../../../board/style'
import type { TextFormat } from '../../../board/text/runs'
import { colorFrom } from '../../colors'
import { table } from '../lenient'

const ALIGNMENTS = table<Alignment>({ left: 'start', top: 'start', right: 'end', bottom: 'end' })
/** These two follow the theme, as draw.io's own defaults do. */
const THEMED = table({ '#000000': 'black', '#ffffff': 'white' })
const FONT_STYLES = [[1, 'bold'], [2, 'italic'], [4, 'underline'], [8, 'strike']] as const // prettier-ignore
const BUILT_IN = table<Record<string, string>>({
  text: { align: 'left', verticalAlign: 'top' },
  image: { verticalLabelPosition: 'bottom', verticalAlign: 'top' },
  swimlane: { fontStyle: '1' },
})
/** Our sans face is this much wider than Helvetica. */
const FONT_WIDTH = 1.07

/** A cell's style: `key=value` pairs, and names of built-in styles, with semicolons between them. */
export class Style {
  private readonly values = new Map<string, string>()
  private readonly names: string[] = []

  constructor(style: string) {
    for (const part of style.replace(';base64,', ',').split(';')) {
      const at = part.indexOf('=')
      if (at >= 0) this.values.set(part.slice(0, at), part.slice(at + 1))
      else if (part) this.names.push(part)
    }
    for (const [key, value] of Object.entries(BUILT_IN.get(this.names[0]) ?? {}))
      if (!this.values.has(key)) this.values.set(key, value)
  }

  get shape(): string {
    return this.get('shape') ?? this.names[0] ?? 'rectangle'
  }

  get(key: string): string | undefined {
    const value = this.values.get(key)
    return value === 'default' || value === '' ? undefined : value
  }

  isOn(key: string, fallback = false): boolean {
    return this.number(key, Number(fallback)) !== 0
  }

  number(key: string, fallback = 0): number {
    const value = Number(this.get(key))
    return Number.isFinite(value) ? value : fallback
  }

  color(key: string, fallback: Color): Color {
    const css = this.get(key)
    if (css === undefined || css === 'inherit') return fallback
    const color = colorFrom(css)
    return THEMED.get(color) ?? color
  }

  line(): Partial<ShapeStyle> {
    const isDotted = /^1 [1-4]$/.test(this.get('dashPattern') ?? '')
    return {
      stroke: this.color('strokeColor', 'black'),
      strokeWidth: this.number('strokeWidth', 1),
      dash: this.isOn('dashed') ? (isDotted ? 'dotted' : 'dashed') : 'solid',
      opacity: this.number('opacity', 100) / 100,
      roughness: this.isOn('sketch') ? 1 : 0,
    }
  }

  /** `size` is what the label's own HTML asks for. */
  text(size: number | undefined, fallbackSize: number): Partial<ShapeStyle> & { fontSize: number } {
    const family = this.get('fontFamily') ?? ''
    return {
      font: /courier|mono|consol/i.test(family)
        ? 'mono'
        : /times|georgia|garamond/i.test(family)
          ? 'serif'
          : 'sans',
      fontSize: Math.round((10 * (size ?? this.number('fontSize', fallbackSize))) / FONT_WIDTH) / 10,
      textColor: this.color('fontColor', 'black'),
      align: ALIGNMENTS.get(this.get('align')) ?? 'center',
      verticalAlign: ALIGNMENTS.get(this.get('verticalAlign')) ?? 'center',
    }
  }

  format(): TextFormat {
    const bits = this.number('fontStyle')
    return Object.fromEntries(FONT_STYLES.filter(([bit]) => bits & bit).map(([, name]) => [name, true]))
  }
}
