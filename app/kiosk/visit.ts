import { atom } from 'nanostores'
import * as v from 'valibot'
import type { Board, EditOptions } from '../core/board/board'
import type { Shape } from '../core/board/shape'
import { shapeIdOf, Trace, traceOf, withoutVisit } from './trace'

/** What someone at this screen did to a shape, as it was stored before and after. */
export interface Deed {
  readonly id: string
  readonly before: Shape | undefined
  readonly after: Shape | undefined
}

const BY_THE_KIOSK: EditOptions = { isUndoable: false, ignoresPause: true }

const screenOf = (key: string): string => key.slice(0, key.lastIndexOf(' '))

/**
 * What has been done at this screen, so that just that can be taken back, and none of the team's work with it.
 * The traces are in the board. There they outlast a power cut, and one kiosk can tell another's visitor from the
 * team: the screen that touched a shape last takes back what visitors did to it at any.
 */
export class Visit {
  /** The shapes that were made at this screen, and not deleted again. */
  readonly drawing = atom<readonly string[]>([])
  /** Of every kiosk. A key is a screen and a number, which is used again so that the document gains no keys. */
  private readonly traces = new Map<string, Trace>()
  /** The device and the tab. */
  private readonly screen: string
  /** This one, and those of this device that were left in mid-visit. */
  private readonly screens: ReadonlySet<string>
  /** The board tells of a change only how it is drawn, which also follows from fonts and from other shapes. */
  private readonly stored = new Map<string, Shape | undefined>()
  private readonly deeds: Deed[] = []
  private isTakingBack = false

  constructor(
    private readonly board: Board,
    device: string,
  ) {
    const table = board.doc.getMap('visits')
    const read = (keys: Iterable<string>): void => {
      for (const key of keys) {
        const trace = table.get(key)
        if (v.is(Trace, trace)) this.traces.set(key, trace)
        else this.traces.delete(key)
      }
    }
    read(table.keys())
    this.screen = `${device} ${board.doc.clientID}`
    const interrupted = [...this.traces.keys()].filter((key) => key.startsWith(`${device} `))
    this.screens = new Set([this.screen, ...interrupted.map(screenOf)])
    this.listDrawing()
    table.observe(({ keysChanged }) => {
      read(keysChanged)
      this.listDrawing()
    })

    for (const { id } of board.all()) this.stored.set(id, board.stored(id))
    board.onChange((changes, local) => {
      const deeds = changes.map(({ before, after }) => this.follow(((before ?? after) as Shape).id))
      if (local && !this.isTakingBack) this.note(deeds)
    })
  }

  get hasChanges(): boolean {
    return this.deeds.length > 0 || this.own().length > 0
  }

  note(deeds: readonly Deed[]): void {
    for (const deed of deeds) this.deeds.push(deed)
    // Not within the transaction that brings the news.
    queueMicrotask(() => this.writeTraces())
  }

  takeBack(): void {
    const { board } = this
    if (!board.isWritable) return
    this.writeTraces()
    const own = this.own()
    const [teams, made]: [Shape[], string[]] = [[], []]
    for (const [, trace] of own) {
      const id = shapeIdOf(trace)
      const shape = withoutVisit(trace, this.stored.get(id), board.stored(id))
      if (shape && 'changed' in trace) teams.push(shape)
      else if (!shape && 'made' in trace) made.push(id)
    }
    this.isTakingBack = true
    try {
      board.edit((edit) => {
        edit.erase(made)
        edit.revert(teams)
        for (const [key] of own) edit.setEntry('visits', key, undefined)
      }, BY_THE_KIOSK)
    } finally {
      this.isTakingBack = false
    }
    board.history.clear()
  }

  private own(): [string, Trace][] {
    return [...this.traces].filter(([key]) => this.screens.has(screenOf(key)))
  }

  private listDrawing(): void {
    this.drawing.set(
      this.own().flatMap(([, trace]) => ('made' in trace && trace.left !== null ? trace.made : [])),
    )
  }

  private follow(id: string): Deed {
    const [before, after] = [this.stored.get(id), this.board.get(id) && this.board.stored(id)]
    if (after) this.stored.set(id, after)
    else this.stored.delete(id)
    return { id, before, after }
  }

  private writeTraces(): void {
    const deeds = this.deeds.splice(0)
    if (deeds.length === 0 || !this.board.isWritable) return
    const byShape = new Map<string, Trace[]>(deeds.map(({ id }) => [id, []]))
    const replaced = [...this.traces].filter(([, trace]) => byShape.get(shapeIdOf(trace))?.push(trace))
    for (const { id, before, after } of deeds) {
      const teams = (byShape.get(id) ?? []).reduce((shape, trace) => withoutVisit(trace, shape), before)
      const last = after ?? before
      const trace = last && traceOf(teams, last, !after)
      byShape.set(id, trace ? [trace] : [])
    }
    const entries = new Map<string, Trace | undefined>(replaced.map(([key]) => [key, undefined]))
    let number = 0
    for (const trace of [...byShape.values()].flat()) {
      let key: string
      do key = `${this.screen} ${number++}`
      while (this.traces.has(key) && !entries.has(key))
      entries.set(key, trace)
    }
    this.board.edit(
      (edit) => entries.forEach((trace, key) => edit.setEntry('visits', key, trace)),
      BY_THE_KIOSK,
    )
  }
}
