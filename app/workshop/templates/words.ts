import { language } from '../../core/language/translate'
import english from './words/en.json'

/** All that the templates say. It is kept apart from the catalogues, which every first load fetches. */
export type TemplateWords = typeof english

export interface SheetWords {
  readonly name: string
  readonly heading: string
  readonly howTo: readonly string[]
  /** The name and the prompt of each area. */
  readonly areas: readonly (readonly string[])[]
  readonly labels: readonly string[]
}

const TRANSLATIONS = import.meta.glob<TemplateWords>(['./words/*.json', '!./words/en.json'], {
  import: 'default',
})

export async function loadWords(): Promise<TemplateWords> {
  return (await TRANSLATIONS[`./words/${language().split('-')[0]}.json`]?.()) ?? english
}
