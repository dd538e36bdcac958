import { atom } from 'nanostores'
import * as v from 'valibot'
import { DEFAULT_LOOK, FORMATS, SEPARATORS, type Format } from '../../core/files/export/request'
import { t } from '../../core/language/translate'
import { remember } from '../kit/remembered'

export const SCALES = [1, 2, 3, 4]

interface FormatChoice {
  readonly name: string
  readonly shows: 'picture' | 'shapes' | 'notes'
  about(): string
}

export const FORMAT_CHOICES: Readonly<Record<Format, FormatChoice>> = {
  png: { name: 'PNG', shows: 'picture', about: () => t('A picture for chat, slides and documents.') },
  svg: { name: 'SVG', shows: 'picture', about: () => t('Sharp at any size, with real text and its fonts.') },
  pdf: { name: 'PDF', shows: 'picture', about: () => t('Sharp at any size, with a page for each frame.') },
  meshboard: {
    name: 'Meshboard',
    shows: 'shapes',
    about: () => t('Every shape and picture, to open again later. It holds no link to this board.'),
  },
  excalidraw: { name: 'Excalidraw', shows: 'shapes', about: () => t('Shapes that Excalidraw can edit.') },
  markdown: {
    name: 'Markdown',
    shows: 'notes',
    about: () => t('The summary: texts, notes, tables and votes as a document.'),
  },
  csv: {
    name: 'CSV',
    shows: 'notes',
    about: () => t('The sticky notes for a spreadsheet, grouped by frame.'),
  },
}

const Choices = v.object({
  format: v.picklist(Object.keys(FORMATS) as Format[]),
  scale: v.picklist(SCALES),
  transparent: v.boolean(),
  theme: v.picklist(['light', 'dark']),
  editable: v.optional(v.boolean()),
  separator: v.optional(v.picklist(SEPARATORS)),
})

export const exportChoices = atom<v.InferOutput<typeof Choices>>({ format: 'png', ...DEFAULT_LOOK })
remember('export', exportChoices, Choices)
