// All that formatted text needs beyond plain text, as one part that is fetched when a board first has any.
export { tickChange } from './format-changes'
export { drawFormatted, targetAt } from './formatted-drawing'
export { breakFormatted, widestFormatted } from './formatted-layout'
