// One file, so that a board with a kanban and a table makes one request.
export { chipFigures, flowChips } from './chips'
export { column } from './column'
export { cell, gridOf, table } from './table'
export { topic } from './topic'
