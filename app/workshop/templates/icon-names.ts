/** The symbols that the templates use. The build puts them into the picker's code, so that they are there offline. */
// prettier-ignore
export const TEMPLATE_ICON_NAMES = [
  'anchor', 'archive', 'book-open', 'calendar', 'circle-check', 'circle-question-mark', 'coffee', 'compass', 'door-open',
  'eye', 'flag', 'footprints', 'graduation-cap', 'hourglass', 'kanban', 'lightbulb', 'list-todo', 'map', 'messages-square',
  'mountain', 'network', 'octagon-x', 'pencil', 'play', 'refresh-cw', 'repeat', 'rocket', 'route', 'sailboat', 'scale',
  'shield', 'signpost', 'snail', 'spade', 'sparkles', 'star', 'target', 'thumbs-up', 'tree-palm', 'trending-down',
  'triangle-exclamation-point', 'users', 'waves', 'wind', 'zap',
] as const

export type TemplateIcon = (typeof TEMPLATE_ICON_NAMES)[number]
