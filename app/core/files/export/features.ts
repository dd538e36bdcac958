import { isFrame, isKnownType, isStack, isTopic, kindOf } from '../../board/kinds'
import type { Shape } from '../../board/shape'
import { language, t } from '../../language/translate'

/** The things on a board that some format cannot hold. */
const FEATURES = {
  comments: { name: () => t('comments'), isOn: ({ comments }) => comments.length > 0 },
  resolved: {
    name: () => t('resolved comments'),
    isOn: ({ comments }) => comments.some(({ resolved }) => resolved),
  },
  votes: { name: () => t('votes'), isOn: ({ votes }) => votes > 0 },
  authors: { name: () => t('the names on notes'), isOn: ({ author }) => author !== '' },
  links: { name: () => t('links'), isOn: ({ link }) => link !== null },
  formatting: { name: () => t('text formatting'), isOn: ({ runs }) => runs !== null },
  textColours: {
    name: () => t('the colours of words'),
    isOn: ({ runs }) => !!runs?.some((run) => run.color ?? run.highlight),
  },
  serif: { name: () => t('the serif font'), isOn: ({ font, text }) => font === 'serif' && text !== '' },
  paper: {
    name: () => t('the colours and ruling of frames'),
    isOn: (shape) => isFrame(shape) && (shape.fill !== 'none' || shape.paper !== 'plain'),
  },
  nesting: {
    name: () => t('the nesting of frames'),
    isOn: (shape) => isFrame(shape) && shape.frame !== null,
  },
  tables: { name: () => t('the structure of tables'), isOn: ({ slot }) => slot !== null },
  layouts: {
    name: () => t('the self-arranging of columns and mind maps'),
    isOn: (shape) => isStack(shape) || isTopic(shape),
  },
  folded: { name: () => t('folded branches'), isOn: ({ laid }) => !!laid?.isHidden },
  tags: {
    name: () => t('the tags and people on notes'),
    isOn: ({ tags, person }) => tags.length > 0 || person !== '',
  },
  unknown: { name: () => t('shapes from a newer Meshboard'), isOn: ({ type }) => !isKnownType(type) },
  texts: { name: () => t('texts'), isOn: (shape) => !!kindOf(shape).isBareText },
  pictures: { name: () => t('pictures'), isOn: ({ image }) => !!image },
  drawing: {
    name: () => t('drawings'),
    isOn: (shape) =>
      !shape.image &&
      // A template's ornament is nobody's drawing.
      !(shape.locked && shape.icon) &&
      !kindOf(shape).isNote &&
      !kindOf(shape).isBareText &&
      !kindOf(shape).isPin &&
      !kindOf(shape).container &&
      !shape.slot,
  },
} satisfies Record<string, { name(): string; isOn(shape: Shape): boolean }>

export type Feature = keyof typeof FEATURES

/** Those of some features that any of the shapes has. */
export function featuresOn(shapes: readonly Shape[], features: readonly Feature[]): Feature[] {
  return features.filter((feature) => shapes.some(FEATURES[feature].isOn))
}

export function listOfFeatures(features: readonly Feature[]): string {
  return new Intl.ListFormat(language()).format(features.map((feature) => FEATURES[feature].name()))
}
