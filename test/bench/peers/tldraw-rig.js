import { Driver } from '@tldraw/driver'
import { ClientWebSocketAdapter, TLSyncClient } from '@tldraw/sync-core'
import * as tl from 'tldraw'
import { sentBytes } from '../sync/rig/sent-bytes.ts'
import { strokePoints } from '../sync/rig/stroke-points.ts'

// What sync/rig/page.ts is for the Yjs providers: tldraw's store and sync client, set up as `useSync` does it.

const shapeUtils = tl.defaultShapeUtils
const bindingUtils = tl.defaultBindingUtils
const store = tl.createTLStore({ shapeUtils, bindingUtils })
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds))

let address, client, driver
/** The socket asks for its address before each try, and is kept waiting while this page is away. */
let wayIn = Promise.withResolvers()
let asking = Promise.withResolvers()
let connected = Promise.withResolvers()

/** Only a page that edits has an editor, so that joining costs no more than the sync code. */
function drive() {
  const container = document.body.appendChild(document.createElement('div'))
  return new Driver(
    new tl.Editor({
      store,
      shapeUtils,
      bindingUtils,
      tools: [...tl.defaultTools, ...tl.defaultShapeTools],
      initialState: 'select',
      getContainer: () => container,
      options: {
        maxShapesPerPage: Infinity,
        text: {
          addFontsFromNode: tl.defaultAddFontsFromNode,
          tipTapConfig: { extensions: tl.tipTapDefaultExtensions },
        },
      },
    }).updateViewportScreenBounds(new tl.Box(0, 0, 1280, 720)),
  )
}

function start() {
  const user = tl.UserRecordType.create({ name: 'Quiet Heron', color: 'blue' })
  const others = store.query.ids('instance_presence')
  return new TLSyncClient({
    store,
    socket: new ClientWebSocketAdapter(() => (asking.resolve(), wayIn.promise)),
    presence: tl.createPresenceStateDerivation(tl.atom('user', user))(store),
    presenceMode: tl.computed('mode', () => (others.get().size === 0 ? 'solo' : 'full')),
    onLoad() {},
    onSyncError: (reason) => connected.reject(new Error(reason)),
    onAfterConnect() {
      store.ensureStoreIsUsable()
      connected.resolve()
    },
  })
}

const drawn = () => store.allRecords().filter(({ typeName }) => ['shape', 'binding'].includes(typeName))
const byKey = (_, value) =>
  value?.constructor === Object ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)) : value

const rig = {
  sentBytes,
  digest: () =>
    tl.getHashForString(JSON.stringify(Object.fromEntries(drawn().map((it) => [it.id, it])), byKey)),
  shapeCount: () => store.query.ids('shape').get().size,
  /** Its server says when a page has everything, and there are no links between pages. */
  clocks: () => 0,
  links: () => null,

  prepare(room) {
    address = `${room.address}?sessionId=${tl.uniqueId()}`
  },

  /** The shapes and bindings that tldraw makes of an Excalidraw scene. */
  async recordsOf(scene) {
    await tl.putExcalidrawContent((driver ??= drive()).editor, JSON.parse(scene))
    return JSON.stringify(drawn())
  },

  async join() {
    const before = performance.now()
    wayIn.resolve(address)
    client ??= start()
    await connected.promise
    return performance.now() - before
  },

  open: () => rig.join(),

  async leave() {
    ;[wayIn, asking, connected] = [1, 2, 3].map(() => Promise.withResolvers())
    client.socket.restart()
    await asking.promise
  },

  async drawStroke(isLive) {
    const [first, ...rest] = strokePoints()
    const { editor } = (driver ??= drive())
    editor.setCurrentTool('draw')
    driver.pointerDown(first.x, first.y)
    for (const { x, y } of rest) {
      if (isLive) await sleep(16)
      driver.pointerMove(x, y)
    }
    driver.pointerUp()
  },

  addNote() {
    const id = tl.createShapeId()
    ;(driver ??= drive()).editor.setCurrentTool('select').createShape({ id, type: 'note' })
    return id
  },
  write: ([id, text]) =>
    void driver.editor.updateShape({ id, type: 'note', props: { richText: tl.toRichText(text) } }),
  textOf: (id) => store.get(id).props.richText.content[0].content[0].text,

  async makeTenEdits() {
    const { editor } = (driver ??= drive())
    const shapes = editor.getCurrentPageShapes()
    const shapeAt = (step) => shapes[Math.floor((shapes.length * step) / 7)]
    for (const { id } of [1, 3, 5].map(shapeAt)) editor.deleteShape(id)
    for (const { id, type, x } of [2, 4, 6].map(shapeAt)) editor.updateShape({ id, type, x: x + 10 })
    for (let edit = 0; edit < 4; edit++) await rig.drawStroke(false)
    // Alone in a room, it sends its changes once a second.
    await sleep(1300)
  },
}

Object.assign(window, { rig })
