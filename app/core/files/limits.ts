export const MEGABYTE = 2 ** 20

/** Past one of these a file is refused. Each is far above real use; docs/guide/files.md lists them. */
export const FILE_LIMITS = {
  /** JSON, SVG or Markdown, as it is or once unpacked. */
  textBytes: 256 * MEGABYTE,
  jsonDepth: 64,
  /** HTML in a label. */
  markupDepth: 256,
  /** Arrays and objects. Each takes twenty times more memory than the text that spells it. */
  jsonContainers: 12_000_000,
  shapes: 250_000,
  pictureBytes: 64 * MEGABYTE,
  picturePixels: 210_000_000,
  pdfBytes: 512 * MEGABYTE,
  pdfPages: 500,
  zipEntries: 100_000,
  /** A zip may unpack to `textBytes` plus this many times its own size. */
  zipGrowth: 20,
  csvBytes: 16 * MEGABYTE,
  mermaidLetters: 200_000,
  mermaidArrows: 3000,
  pastedNotes: 2000,
  /** Of a table, or the topics of a mind map. */
  pastedCells: 20_000,
} as const
