import { newId } from '../core/board/new-id'
import { boundsOfBox, centerOf, unionOf, type Bounds, type Box } from '../core/board/geometry/bounds'
import { column } from '../core/board/kinds/arranged'
import type { ShapeData } from '../core/board/shape'
import type { Editor } from '../editor/editor'
import { t } from '../core/language/translate'
import { GAP, PITCH } from './notes/cells'

export type Panel = Box & Pick<ShapeData, 'text' | 'fill' | 'paper'>

export interface Template {
  readonly name: string
  readonly panels: readonly Panel[]
  /** Its panels are columns that stack their cards, and not frames. */
  readonly stacks?: true
}

const TITLE_SIZE = 32
const SPACE = { across: 40, down: 100 }

/** Panels in rows, each sized for so many notes across and down. */
function inGrid(columns: number, [across, down]: [number, number], titles: [string, string][]): Panel[] {
  const [width, height] = [across * PITCH + GAP, down * PITCH + GAP]
  return titles.map(([text, fill], index) => ({
    x: (index % columns) * (width + SPACE.across),
    y: Math.floor(index / columns) * (height + SPACE.down),
    width,
    height,
    text,
    fill,
    paper: 'plain',
  }))
}

const sheet = (name: string, paper: Panel['paper']): Template => ({
  name,
  panels: [{ x: 0, y: 0, width: 1920, height: 1200, text: '', fill: 'none', paper }],
})

// prettier-ignore
export const templates = (): Template[] => [
  {
    name: t('Retrospective'),
    panels: inGrid(3, [3, 4], [[t('What went well'), 'green'], [t('What held us back'), 'red'], [t('What to try next'), 'blue']]),
  },
  {
    name: t('Kanban'),
    panels: inGrid(4, [1, 2], [[t('To do'), 'grey'], [t('Doing'), 'yellow'], [t('In review'), 'violet'], [t('Done'), 'green']])
      .map((panel, index) => ({ ...panel, x: index * 288, width: 264 })),
    stacks: true,
  },
  {
    name: t('Brainstorm'),
    panels: [
      ...inGrid(1, [2, 4], [[t('The question'), 'violet']]),
      ...inGrid(1, [5, 4], [[t('Ideas'), 'none']]).map((panel) => ({ ...panel, x: 500 })),
      ...inGrid(1, [2, 4], [[t('Best ideas'), 'green']]).map((panel) => ({ ...panel, x: 1660 })),
    ],
  },
  {
    name: t('SWOT'),
    panels: inGrid(2, [4, 2], [[t('Strengths'), 'green'], [t('Weaknesses'), 'orange'], [t('Opportunities'), 'blue'], [t('Threats'), 'red']]),
  },
  {
    name: t('Story map'),
    panels: inGrid(1, [9, 1], [[t('Activities'), 'blue'], [t('Steps'), 'teal'], [t('First release'), 'yellow'], [t('Later'), 'grey']]),
  },
  sheet(t('Squared paper'), 'squared'),
  sheet(t('Paper with axes'), 'axes'),
  sheet(t('Lined paper'), 'lined'),
  sheet(t('Dotted paper'), 'dotted'),
]

export const extentOfTemplate = ({ panels }: Template): Bounds => unionOf(panels.map(boundsOfBox)) as Bounds

/** Adds a template, locked, beside whatever is on the board, and shows it. */
export function addTemplate({ board, view }: Pick<Editor, 'board' | 'view'>, template: Template): void {
  const [taken, middle, center] = [board.bounds(), centerOf(extentOfTemplate(template)), view.center()]
  const corner = taken
    ? { x: taken.maxX + PITCH, y: taken.minY }
    : { x: center.x - middle.x, y: center.y - middle.y }
  const frames = template.panels.map((panel) => ({
    ...panel,
    id: newId(),
    type: template.stacks ? 'column' : 'frame',
    x: Math.round(corner.x) + panel.x,
    y: Math.round(corner.y) + panel.y,
    ...(template.stacks ? column.firstStyle : { fontSize: TITLE_SIZE, clips: false }),
    fill: panel.fill,
    locked: true,
    frame: null,
  }))
  view.glideTo(view.fitting(unionOf(board.getMany(board.edit((edit) => edit.add(frames))))))
}
