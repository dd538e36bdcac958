import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { whenAssetsLoaded } from '../../../app/core/board/drawing/pending-assets'
import { isMermaid, mermaidFile } from '../../../app/core/files/diagrams/mermaid/source'
import { writeMermaid } from '../../../app/core/files/diagrams/mermaid/write'
import { readDrawing } from '../../../app/core/files/import/read-drawing'
import { Refusal } from '../../../app/core/files/refusal'
import { faultsOf } from '../../support/diagram-faults'
import { opened, reasonFor } from './harness'

const FLOW = `flowchart TD
  user([User]) -->|asks| gate{Allowed?}
  subgraph cloud[Cloud]
    subgraph net[Network]
      api["\`**API**\`"] -->|reads| db[(Orders)]
      db -.->|rows| api
    end
    api ==> work[[List<int>]]
    work -->|retry| work
  end
  gate -->|yes| api
  gate --o|no| user
  user ~~~ work
  style db fill:#ff0000
  click db "https://example.com/db"`
const SEQUENCE = `sequenceDiagram
  autonumber
  box Shop
    participant A as Till
    participant B
  end
  A->>+B: pay
  alt enough
    B-->>-A: done
  else too little
    B->>B: think
  end
  Note over A,B: daily`
const CLASSES = `classDiagram
  namespace Zoo {
    class Animal~T~
  }
  Animal "1" <|-- "*" Duck : is
  Animal : +List~int~ legs
  Animal : +eat(food) bool
  note for Duck "swims"`
const ENTITIES = 'erDiagram\n  USER ||..o{ ORDER : places\n  USER {\n int id PK "key"\n }'
const STATES =
  'stateDiagram-v2\n  [*] --> On\n  state On {\n Idle --> Busy: work\n }\n  Idle: At rest\n  On --> [*]'
const MIND_MAP = 'mindmap\n  root((Plan))\n    Food\n      Cake\n    Music'

function named(shapes, text) {
  return shapes.find((shape) => shape.text === text)
}
function linksIn(shapes) {
  const textOf = (end) => shapes.find(({ id }) => id === end.shape).text.split('\n')[0]
  return shapes
    .filter(({ start }) => start)
    .map(({ start, end, text }) => `${textOf(start)}>${textOf(end)}:${text}`)
}

test('a flow chart becomes shapes, nested frames and tied arrows that keep clear of each other', async () => {
  const { shapes } = await opened(FLOW)
  expect(linksIn(shapes)).toEqual([
    ...['User>Allowed?:asks', 'API>Orders:reads', 'Orders>API:rows', 'API>List<int>:'],
    ...['List<int>>List<int>:retry', 'Allowed?>API:yes', 'Allowed?>User:no'],
  ])
  const { id, frame } = named(shapes, 'Network')
  expect(frame).toBe(named(shapes, 'Cloud').id)
  expect(named(shapes, 'Orders')).toMatchObject({
    type: 'cylinder',
    frame: id,
    fill: '#ff0000',
    link: 'https://example.com/db',
  })
  expect(named(shapes, 'API').runs).toEqual([{ length: 3, bold: true }])
  expect([named(shapes, 'rows').dash, named(shapes, 'no').endHead]).toEqual(['dashed', 'circle'])
  await whenAssetsLoaded()
  // The check takes every shape for its box, which an arrow to a diamond or a pill has to enter.
  const boxes = FLOW.replace('{Allowed?}', '[Allowed?]').replace('([User])', '[User]')
  for (const direction of ['TD', 'LR', 'BT', 'RL'])
    expect(faultsOf((await opened(boxes.replace('TD', direction))).board.all())).toEqual([])
})

test('a sequence diagram has level messages, one below the other, tied to lifelines', async () => {
  const { shapes } = await opened(SEQUENCE)
  expect(linksIn(shapes)).toEqual(['Till>B:1. pay', 'B>Till:2. done', 'B>B:3. think'])
  expect(named(shapes, 'Till')).toMatchObject({ type: 'lifeline', frame: named(shapes, 'Shop').id })
  expect(named(shapes, '1. pay').height).toBeCloseTo(0)
  const tops = ['1. pay', 'alt [enough]', '2. done', '[too little]', '3. think', 'daily'].map(
    (text) => named(shapes, text).y,
  )
  expect(tops).toEqual(tops.toSorted((a, b) => a - b))
})

test('classes and entities keep their members, and their relations the right heads', async () => {
  const { shapes } = await opened(CLASSES)
  expect(named(shapes, 'Animal<T>\n\n+List<int> legs\n\n+eat(food) : bool').frame).toBe(
    named(shapes, 'Zoo').id,
  )
  expect(linksIn(shapes)).toEqual(['Animal<T>>Duck:is', 'Duck>swims:'])
  expect(named(shapes, 'is')).toMatchObject({ startHead: 'triangle-outline', endHead: 'none' })
  expect(named(shapes, '*').groups).toEqual(named(shapes, 'Duck').groups)
  const entities = (await opened(ENTITIES)).shapes
  expect(named(entities, 'USER\n\nint id PK key').type).toBe('class')
  expect(named(entities, 'places')).toMatchObject({
    startHead: 'exactly-one',
    endHead: 'zero-or-many',
    dash: 'dashed',
  })
})

test('a composite state is a frame, and a mind map is topics', async () => {
  const { shapes } = await opened(STATES)
  expect(linksIn(shapes).sort()).toEqual(['>On:', 'At rest>Busy:work', 'On>:'])
  expect(named(shapes, 'Busy').frame).toBe(named(shapes, 'On').id)
  const topics = (await opened(MIND_MAP)).shapes
  expect(named(topics, 'Cake')).toMatchObject({ type: 'topic', frame: named(topics, 'Food').id })
})

test('another kind is a picture, with a message', async () => {
  const { shapes, pictures, notices } = await readDrawing(new Blob(['pie\n "Dogs": 3']))
  expect(await pictures.get(shapes[0].image.blob).text()).toMatch(/^<svg.*Dogs/s)
  expect(notices).toEqual({ pictured: 1 })
})

test.each([
  'graph TD\na[fa:fa-user Client]',
  'graph TD\na -->|fa:fa-lock safe| b',
  'graph TD\na@{ icon: "fa:bolt", label: "Cache" }',
  'graph TD\na\nclick a "https://example.com" "Tip"',
  'graph TD\na\nclick a call go()',
  'classDiagram\nclass A\nclick A href "https://example.com" "Tip"',
  'stateDiagram-v2\nA --> B\nclick A "https://example.com" "Tip"',
  'mindmap\n root\n  a\n  ::icon(fa fa-book)',
  'sequenceDiagram\nparticipant A\nlink A: Logs @ https://example.com',
])('a message says what was left out of %j', async (text) => {
  expect((await opened(text)).notices).toEqual({ mermaidExtras: 1 })
})

test('a diagram that loses nothing has no message', async () => {
  for (const text of [FLOW, SEQUENCE, CLASSES, ENTITIES, STATES, MIND_MAP])
    expect((await opened(text)).notices).toEqual({})
})

test('an error names its line, through a byte order mark, CRLF, a fence and front matter', async () => {
  const saved = (last) =>
    `\ufeff\r\n\`\`\`mermaid\r\n---\r\ntitle: Plan\r\n---\r\ngraph LR\r\n%% why\r\n${last}\r\n\`\`\`\r\n`
  expect(isMermaid(saved('a --> b'))).toBe(true)
  expect((await opened(saved('a --> b'))).title).toBe('Plan')
  await expect(opened(saved('a --> ['))).rejects.toThrow('Mermaid cannot read line 8')
  expect(await reasonFor('```mermaid\na --> b\n```')).toBe('mermaidKind')
})

test('a page of Markdown gives each of its diagrams, and is not taken for one when pasted', async () => {
  const page =
    '# Notes\n```js\nlet a\n```\n```mermaid\ngraph TD\na-->b\n```\n~~~mermaid\ngraph TD\nc-->d\n~~~'
  const { shapes, notices } = await opened(page)
  expect([linksIn(shapes), notices]).toEqual([['a>b:', 'c>d:'], { prose: 1 }])
  for (const words of [page, 'graph theory\nis fun', 'pie and mash\ntea', 'timeline', 'information\nage'])
    expect(isMermaid(words)).toBe(false)
  expect(isMermaid('graph TD; a-->b')).toBe(true)
})

test('nothing is fetched, and scripts stay out of labels and links', async () => {
  const fetch = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('No requests'))
  const { shapes, notices } = await opened(
    'graph TD\na["<img src=x onerror=go()>hi"] --> b@{ img: "picture.png" }\nclick a "javascript:go()"',
  )
  expect(named(shapes, 'hi').link).toBeNull()
  expect(notices.missingPicture).toBe(1)
  expect(fetch).not.toHaveBeenCalled()
  fetch.mockRestore()
})

test('past a limit it is refused, whatever its own settings say', async () => {
  expect(await reasonFor(`graph TD\n${'a-->b\n'.repeat(40_000)}`)).toBe('mermaidSize')
  expect(await reasonFor(`%%{init: {"maxEdges": 9999}}%%\ngraph TD\n${'a-->b\n'.repeat(3001)}`)).toBe(
    'mermaidSize',
  )
})

test('a damaged diagram is read, or refused for a reason of its own', async () => {
  const change = fc.tuple(
    fc.nat(400),
    fc.nat(12),
    fc.constantFrom('', '\n', '"', 'end\n', '-->', '{', '}', '__proto__', ' cloud ', ' On '),
  )
  const source = fc.constantFrom(FLOW, SEQUENCE, CLASSES, ENTITIES, STATES, MIND_MAP)
  await fc.assert(
    fc.asyncProperty(source, fc.array(change, { maxLength: 3 }), async (whole, changes) => {
      const text = changes.reduce((text, [share, cut, put]) => {
        const at = 1 + (share % text.length)
        return text.slice(0, at) + put + text.slice(at + cut)
      }, whole)
      const outcome = await readDrawing(mermaidFile(text)).catch((error) => error)
      if (outcome instanceof Refusal) expect(outcome.reason).toMatch(/^mermaid/)
      else expect(Object.keys(outcome.notices)).not.toContain('unreadable')
    }),
    { seed: 1, numRuns: 300 },
  )
})

test('a flow chart that is copied as Mermaid comes back the same, whatever its words', async () => {
  const { board } = await opened(FLOW.replace('TD', 'LR'))
  const words = 'say "end" #1; <b>&amp; `x` %% $$y$$ \\n fa:fa-car\n|next]'
  board.edit((edit) => {
    edit.update(named(board.all(), 'User').id, { text: words, type: 'document' })
    edit.update(named(board.all(), 'yes').id, { text: words })
    edit.add([
      {
        type: 'line',
        points: [
          { x: 0, y: 0 },
          { x: 9, y: 9 },
        ],
      },
    ])
  })
  const { text, leftOut } = writeMermaid(board.all())
  const summary = (shapes) =>
    shapes
      .filter(({ type }) => type !== 'line')
      .map(({ type, text, dash, endHead, frame }) =>
        [type, text, dash, endHead, type !== 'arrow' && shapes.find(({ id }) => id === frame)?.text].join(),
      )
      .sort()
  const { shapes } = await opened(text)
  expect([text.split('\n')[0], leftOut]).toEqual(['flowchart LR', 1])
  expect(summary(shapes)).toEqual(summary(board.all()))
  expect(linksIn(shapes)).toEqual(linksIn(board.all()))
})
