import type { BoardRecord } from '../../core/storage/library/library'
import { listVisitable } from '../../core/visits/visitable'
import { browserStore } from '../storage/store'
import { BEAT_MILLISECONDS, SILENCE_MILLISECONDS, type Election } from './election'
import type { FromWorker, OpenBoards, ToWorker } from './messages'

function copyOfSettings(): Record<string, string> {
  try {
    return { ...localStorage }
  } catch {
    return {}
  }
}

function writeSetting(key: string, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(key)
    else localStorage.setItem(key, value)
  } catch {
    // Where storage is full or blocked, the next visit finds the same out again.
  }
}

let isPutOff = false

/** Has this tab do without the worker's code for as long as each of its shared boards is open and whole. */
export const putOffVisits = (): void => void (isPutOff = true)

/** The leading tab's worker, which is started once the browser has a shared board. */
export class VisitingWorker {
  private worker?: Worker
  private isReady = false
  private isStopped = false
  private readonly tabs = new Map<string, { open: OpenBoards; heardAt: number }>()

  constructor(private readonly election: Pick<Election, 'beat' | 'follow'>) {
    void this.startWhenNeeded()
  }

  /** Takes a tab's word on which boards it has open. */
  hear(tab: string, open: OpenBoards): void {
    this.tabs.set(tab, { open, heardAt: performance.now() })
    this.send()
  }

  stop(): void {
    this.isStopped = true
    this.worker?.terminate()
  }

  private async startWhenNeeded(): Promise<void> {
    const boards = await listVisitable(browserStore).catch(() => [])
    if (this.isStopped) return
    this.election.beat()
    const isPresent = ({ id }: BoardRecord): boolean =>
      [...this.tabs.values()].some(({ open }) => open.get(id)?.place === 'present')
    if (boards.length === 0 || (isPutOff && boards.every(isPresent)))
      return void setTimeout(() => void this.startWhenNeeded(), BEAT_MILLISECONDS)
    this.worker = new Worker(new URL('./visits.worker.ts', import.meta.url), { type: 'module' })
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data)
    this.worker.onerror = () => this.receive({ type: 'failed' })
  }

  private receive(message: FromWorker): void {
    if (this.isStopped) return
    if (message.type === 'setting') return writeSetting(message.key, message.value)
    if (message.type === 'failed') return this.election.follow()
    this.isReady = true
    this.send(copyOfSettings())
    this.election.beat()
  }

  private send(settings?: ToWorker['settings']): void {
    for (const [tab, { heardAt }] of this.tabs)
      if (performance.now() - heardAt > SILENCE_MILLISECONDS) this.tabs.delete(tab)
    const open = new Map([...this.tabs.values()].flatMap((tab) => [...tab.open]))
    const base = new URL('.', location.href).href
    if (this.isReady) this.worker?.postMessage({ base, open, settings } satisfies ToWorker)
  }
}
