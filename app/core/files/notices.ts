import { t } from '../language/translate'
import { listOfFeatures, type Feature } from './export/features'

const WORDING = {
  unreadable: (count: number) =>
    t('{count, plural, one {# damaged shape was} other {# damaged shapes were}} left out.', { count }),
  coordinates: (count: number) =>
    t('{count, plural, one {# shape was} other {# shapes were}} left out for having absurd coordinates.', {
      count,
    }),
  points: (count: number) =>
    t('{count, plural, one {# line was} other {# lines were}} left out for having too many points.', {
      count,
    }),
  standIn: (count: number) =>
    t(
      '{count, plural, one {# embedded page or unknown shape is} other {# embedded pages or unknown shapes are}} shown as a box.',
      { count },
    ),
  missingPicture: (count: number) =>
    t(
      '{count, plural, one {# picture is} other {# pictures are}} missing from the file, or could not be read.',
      { count },
    ),
  link: (count: number) =>
    t(
      '{count, plural, one {# link was} other {# links were}} left out: only web and mail addresses are kept.',
      { count },
    ),
  squared: (count: number) =>
    t('{count, plural, one {# picture has} other {# pictures have}} square corners instead of round ones.', {
      count,
    }),
  hidden: () => t('Hidden layers and shapes were imported too, and are visible here.'),
  background: () => t('The drawing’s background colour was left out.'),
  guessedEncoding: () =>
    t(
      'The file does not name its encoding. If letters look wrong, save it as “CSV UTF-8” and import it again.',
    ),
  picturesAmongWords: (count: number) =>
    t(
      '{count, plural, one {# picture in the text was} other {# pictures in the text were}} left out. Copy a picture by itself to paste it.',
      { count },
    ),
  pictured: () => t('This kind of Mermaid diagram is added as a picture, so its parts cannot be edited.'),
  mermaidExtras: () => t('Mermaid’s icons, tooltips, link menus and click actions were left out.'),
  prose: () => t('Only the file’s Mermaid diagrams were imported, without the text around them.'),
  nothing: () => t('The file holds no shapes.'),
  absentPicture: (count: number) =>
    t(
      '{count, plural, one {# picture has} other {# pictures have}} not reached this device yet, and so could not be included.',
      { count },
    ),
  undrawnPage: (count: number) =>
    t(
      '{count, plural, one {# PDF page} other {# PDF pages}} could not be drawn here, and so could not be included.',
      { count },
    ),
  pagesAsPictures: () =>
    t(
      'This PDF is protected or unusual, so its pages were added as pictures. They take more room and cannot be searched.',
    ),
  untied: (count: number) =>
    t(
      '{count, plural, one {# arrow is} other {# arrows are}} no longer tied to a shape that Excalidraw cannot tie arrows to.',
      { count },
    ),
  cutOff: (count: number) =>
    t(
      '{count, plural, one {# shape that the picture cuts off is} other {# shapes that the picture cuts off are}} not among its editable shapes.',
      { count },
    ),
  missingFont: () =>
    t(
      'This machine has no font for some letters, so they are drawn as boxes. Install one, such as Noto, or export SVG.',
    ),
  reduced: (percent: number) =>
    t(
      'The picture would be too large, so it was made at {percent, number} % of the board’s size. SVG and PDF keep all detail.',
      { percent },
    ),
}

const LIST_WORDING = {
  leftOut: (features: string) =>
    t('Left out of this file: {features}. The Meshboard format keeps everything.', { features }),
  unseen: (features: string) =>
    t('In the file, but shown only when it is imported into Meshboard: {features}.', { features }),
}

type Counted = keyof typeof WORDING
type Listed = keyof typeof LIST_WORDING

/** What an import or export could not keep, with the figure or the features that each message names. */
export type Notices = Partial<Record<Counted, number> & Record<Listed, readonly Feature[]>>

export function tally(notices: Notices, kind: Counted): void {
  notices[kind] = (notices[kind] ?? 0) + 1
}

export function wordNotices(notices: Notices): string {
  return Object.entries(notices)
    .map(([kind, about]) =>
      typeof about === 'number'
        ? WORDING[kind as Counted](about)
        : LIST_WORDING[kind as Listed](listOfFeatures(about)),
    )
    .join(' ')
}
