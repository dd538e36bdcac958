import * as Y from 'yjs'
import { IDLE, strokeFrom } from '../../../../app/core/board/activity'
import { newId } from '../../../../app/core/board/new-id'
import { digestOf } from '../../../../app/core/yjs/digest'
import { PROVIDERS, type Provider } from './providers'
import { sentBytes } from './sent-bytes'
import { strokePoints } from './stroke-points'

const PEN = { type: 'pen', stroke: 'blue', strokeWidth: 2, opacity: 1, fixedWidth: false, zoom: 1 } as const

// A page with a document and one way to sync it, and nothing on screen.

let doc: Y.Doc
let provider: Provider
let onChange = () => {}

const clocks = () => [...Y.decodeStateVector(Y.encodeStateVector(doc)).values()].reduce((a, b) => a + b, 0)

export const rig = {
  sentBytes,
  shapeCount: () => provider.board.all().length,
  digest: () => digestOf(doc),
  /** Grows with every change but a delete, and is quick to read. */
  clocks,
  links: () => provider.links(),
  leave: () => provider.disconnect(),

  async load(url: string) {
    Y.applyUpdate(doc, new Uint8Array(await (await fetch(url)).arrayBuffer()))
  },

  async prepare({ subject, ...room }) {
    provider = await PROVIDERS[subject](room, () => onChange())
    doc = provider.board.doc
    doc.on('update', () => onChange())
  },

  /** The milliseconds from connecting until it says that it is synced and has as much as it should. */
  join(expectedClocks: number): Promise<number> {
    const start = performance.now()
    provider.connect()
    return new Promise((resolve) => {
      onChange = () => {
        if (!provider.isSynced() || clocks() < expectedClocks) return
        onChange = () => {}
        resolve(performance.now() - start)
      }
    })
  },

  open: () => provider.connect(),

  async drawStroke(isLive: boolean) {
    let ink = { ...PEN, id: newId(), samples: [] }
    for (const cursor of strokePoints()) {
      ink = { ...ink, samples: [...ink.samples, { ...cursor, pressure: 0.5 }] }
      if (!isLive) continue
      provider.show({ ...IDLE, cursor, gesture: { kind: 'ink', ink } })
      await new Promise((resolve) => setTimeout(resolve, 16))
    }
    provider.board.edit((edit) => edit.add([strokeFrom(ink)]))
    if (isLive) provider.show(IDLE)
  },

  addNote: () =>
    provider.board.edit((edit) => edit.add([{ type: 'note', x: 0, y: 0, width: 200, height: 200 }]))[0],
  write: ([id, text]) => provider.board.edit((edit) => edit.update(id, { text })),
  textOf: (id: string) => provider.board.get(id).text,

  /** Three deletes, three moves and four strokes, all over the board. */
  async makeTenEdits() {
    const { board } = provider
    const shapes = board.all()
    const shapeAt = (step: number) => shapes[Math.floor((shapes.length * step) / 7)]!
    for (const { id } of [1, 3, 5].map(shapeAt)) board.edit((edit) => edit.remove([id]))
    for (const { id, x } of [2, 4, 6].map(shapeAt)) board.edit((edit) => edit.update(id, { x: x + 10 }))
    for (let edit = 0; edit < 4; edit++) await rig.drawStroke(false)
  },
}

Object.assign(window, { rig })
