import type { StepPlan } from '../../core/agenda/steps'
import type { Box } from '../../core/board/geometry/bounds'
import { BODY, NAME_ROOM, row, type Look, type Sheet } from './sheet'
import type { TemplateWords } from './words'

/** A step is on the whole sheet unless it names an area. */
export type Plan = StepPlan & { readonly frame?: string | undefined }

interface Layout {
  readonly look: Look
  /** Fills the sheet, and gives its agenda. */
  fill(sheet: Sheet, words: TemplateWords): Plan[]
}

const TOP = BODY.y + NAME_ROOM
const FULL_HEIGHT = 760
/** An area of this height holds its prompt and one row of notes. */
const ONE_ROW = 320

const across = (...shares: number[]): Box[] => row(TOP, FULL_HEIGHT, shares)
const quarters = (body = BODY): Box[] => [0, 1].flatMap((at) => row(TOP + at * 440, 350, [1, 1], body))
const blanks = (count: number): string[] => Array.from({ length: count }, () => '')

const writing = (name: string, minutes: number, frame?: string): Plan => ({
  name,
  minutes,
  frame,
  activity: { kind: 'writing' },
})
const vote = (name: string, question: string, frame?: string): Plan => ({
  name,
  minutes: 3,
  frame,
  activity: { kind: 'dots', question, budget: 3 },
})

const retrospective = ({ steps }: TemplateWords, question: string): Plan[] => [
  writing(steps.write, 7),
  { name: steps.share, minutes: 15 },
  vote(steps.vote, question),
  { name: steps.agree, minutes: 15 },
]

// prettier-ignore
export const LAYOUTS: Readonly<Record<keyof TemplateWords['sheets'], Layout>> = {
  retrospective: {
    look: ['green', 'refresh-cw'],
    fill(sheet, words) {
      sheet.areas(across(1, 1, 1), [['green', 'thumbs-up'], ['red', 'snail'], ['blue', 'rocket']])
      return retrospective(words, words.polls.matters)
    },
  },
  startStop: {
    look: ['blue', 'signpost'],
    fill(sheet, words) {
      sheet.areas(across(1, 1, 1, 1), [['green', 'play'], ['red', 'octagon-x'], ['blue', 'repeat'], ['grey', 'list-todo']])
      return retrospective(words, sheet.words.heading)
    },
  },
  sailboat: {
    look: ['teal', 'compass'],
    fill(sheet, words) {
      const sides = [TOP, TOP + 440].flatMap((y) => row(y, 350, [1, 1, 1]).toSpliced(1, 1))
      sheet.areas(sides, [['teal', 'wind'], ['green', 'tree-palm'], ['orange', 'anchor'], ['red', 'mountain']])
      sheet.icon('sailboat', { x: 880, y: TOP + 30 }, 460, { stroke: 'blue' })
      sheet.icon('waves', { x: 890, y: TOP + 500 }, 230, { stroke: 'teal' })
      sheet.icon('waves', { x: 1100, y: TOP + 500 }, 230, { stroke: 'teal' })
      return retrospective(words, words.polls.matters)
    },
  },
  brainstorm: {
    look: ['orange', 'lightbulb'],
    fill(sheet, { steps }) {
      const [question, ideas] = sheet.areas(across(7, 9.7, 5), [['none', 'circle-question-mark'], ['orange', 'lightbulb'], ['green', 'star']])
      sheet.mindMap(question, { x: 84, y: TOP + 340 }, sheet.words.labels)
      return [
        { name: steps.warmUp, minutes: 5, frame: question },
        writing(steps.write, 8, ideas),
        { name: steps.share, minutes: 12, frame: ideas },
        vote(steps.vote, sheet.words.areas[2]?.[1] ?? '', ideas),
        { name: steps.pick, minutes: 10 },
      ]
    },
  },
  kanban: {
    look: ['blue', 'kanban'],
    fill(sheet) {
      const [first] = sheet.columns(across(1, 1, 1, 1), [['grey', 'list-todo'], ['blue', 'play'], ['violet', 'eye'], ['green', 'circle-check']])
      sheet.card(first, sheet.words.labels[0] ?? '')
      return []
    },
  },
  storyMap: {
    look: ['violet', 'map'],
    fill(sheet) {
      const lanes = [0, 1, 2, 3].flatMap((at) => row(TOP + at * (ONE_ROW + NAME_ROOM), ONE_ROW, [1]))
      sheet.areas(lanes, [['violet', 'users'], ['blue', 'footprints'], ['green', 'rocket'], ['grey', 'archive']])
      return []
    },
  },
  roadmap: {
    look: ['teal', 'flag'],
    fill(sheet) {
      sheet.table({ ...BODY, y: BODY.y + 10, height: 208 }, sheet.words.labels, blanks(2), 'teal')
      sheet.columns(row(610, 510, [1, 1, 1]), [['green', 'play'], ['blue', 'calendar'], ['violet', 'compass']])
      return []
    },
  },
  journey: {
    look: ['pink', 'route'],
    fill(sheet) {
      const { labels } = sheet.words
      sheet.table({ ...BODY, y: BODY.y + 10, height: 548 }, labels.slice(0, 6), labels.slice(6), 'pink')
      sheet.areas(row(930, ONE_ROW, [1]), [['green', 'sparkles']])
      return []
    },
  },
  impact: {
    look: ['violet', 'scale'],
    fill(sheet, { steps }) {
      sheet.areas(quarters({ ...BODY, x: 160, width: 2000 }), [['green', 'zap'], ['blue', 'mountain'], ['grey', 'sparkles'], ['red', 'hourglass']])
      const [[impact = '', effort = ''], corner] = [sheet.words.labels, { x: 126, y: TOP + 824 }]
      const label = { fontSize: 30, align: 'center', width: 400 } as const
      for (const end of [{ ...corner, y: TOP - 40 }, { ...corner, x: 2160 }]) sheet.arrow(corner, end, { stroke: 'grey', locked: true })
      sheet.hint(impact, { ...label, x: -114, y: TOP + 380, angle: -Math.PI / 2 }, true)
      sheet.hint(effort, { ...label, x: 960, y: corner.y + 16 }, true)
      return [{ name: steps.write, minutes: 7 }, { name: steps.sort, minutes: 15 }, vote(steps.vote, sheet.words.heading), { name: steps.agree, minutes: 10 }]
    },
  },
  leanCoffee: {
    look: ['orange', 'coffee'],
    fill(sheet, { steps, polls }) {
      sheet.columns(across(1, 1, 1, 1), [['grey', 'list-todo'], ['orange', 'messages-square'], ['green', 'circle-check'], ['blue', 'lightbulb']])
      return [
        { name: steps.write, minutes: 5 },
        vote(steps.vote, sheet.words.heading),
        { name: steps.discuss, minutes: 8 },
        { name: steps.check, minutes: 1, activity: { kind: 'choice', question: polls.goOn, choices: [polls.yes, polls.next] } },
        { name: steps.discuss, minutes: 8 },
        { name: steps.agree, minutes: 5 },
      ]
    },
  },
  poker: {
    look: ['red', 'spade'],
    fill(sheet, { steps, polls }) {
      const [stories, frame] = sheet.areas(across(8.4, 8, 5), [['none', 'list-todo'], ['green', 'spade'], ['orange', 'circle-question-mark']])
      sheet.table({ x: 80, y: TOP + 100, width: 765, height: 638 }, sheet.words.labels, blanks(6), 'red', stories)
      const activity = { kind: 'cards', question: polls.size } as const
      return [
        { name: steps.present, minutes: 3 },
        { name: steps.estimate, minutes: 1, frame, activity },
        { name: steps.discuss, minutes: 4 },
        { name: steps.estimateAgain, minutes: 1, frame, activity },
      ]
    },
  },
  architecture: {
    look: ['blue', 'network'],
    fill(sheet, { steps, polls }) {
      const [frame, risks] = sheet.areas(row(TOP, 540, [1.27, 1]), [['none', 'network'], ['orange', 'triangle-exclamation-point']])
      const { labels } = sheet.words
      const parts = ([['pill', 110, 130], ['rectangle', 520, 130], ['cylinder', 930, 130], ['queue', 520, 360], ['rectangle', 930, 360]] as const).map(
        ([type, x, down], at) => {
          const box = { x, y: TOP + down, width: 250, height: 120 }
          const shape = sheet.add({ type, ...box, frame, text: labels[at], fill: 'blue', stroke: 'blue', fontSize: 26, rounding: 12 })
          return { middle: { x: x + 125, y: box.y + 60 }, tie: { shape, anchor: { x: 0.5, y: 0.5 }, exact: false } }
        },
      )
      for (const [from, to] of [[0, 1], [1, 2], [1, 3], [3, 4], [4, 2]].map((ends) => ends.map((at) => parts[at])))
        if (from && to) sheet.arrow(from.middle, to.middle, { frame, start: from.tie, end: to.tie })
      sheet.table({ ...BODY, y: TOP + 580, height: 248 }, labels.slice(5), blanks(3), 'blue')
      return [{ name: steps.present, minutes: 15, frame }, writing(steps.write, 8, risks), vote(steps.vote, polls.matters, risks), { name: steps.discuss, minutes: 25 }]
    },
  },
  lesson: {
    look: ['violet', 'graduation-cap'],
    fill(sheet, { steps, polls }) {
      const boxes = across(5, 6.4, 6.4, 5)
      const [known] = sheet.areas(boxes, [['blue', 'messages-square']])
      const [idea, practice] = sheet.areas(boxes.slice(1), [['none', 'book-open'], ['none', 'pencil']], { paper: 'dotted' })
      const [ticket] = sheet.areas(boxes.slice(3), [['green', 'door-open']])
      return [
        { name: steps.warmUp, minutes: 5, frame: known },
        { name: steps.learn, minutes: 15, frame: idea },
        { name: steps.practise, minutes: 18, frame: practice },
        { name: steps.check, minutes: 2, activity: { kind: 'scale', question: polls.confidence, max: 5 } },
        writing(steps.write, 5, ticket),
        { name: steps.discuss, minutes: 0, frame: ticket },
      ]
    },
  },
  swot: {
    look: ['teal', 'target'],
    fill(sheet, words) {
      sheet.areas(quarters(), [['green', 'shield'], ['orange', 'trending-down'], ['blue', 'sparkles'], ['red', 'triangle-exclamation-point']])
      return retrospective(words, words.polls.matters)
    },
  },
}
