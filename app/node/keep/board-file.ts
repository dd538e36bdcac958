import { existsSync, statSync } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { kindOfLink } from '../../core/access/link'
import type { BoardRecord } from '../../core/storage/library/library'
import { writeAtomically } from '../write-atomically'
import { isFromEarlierHour, keepDatedCopy } from './dated-copies'
import { backupName, PRIVATE, svgBeside } from './file-names'
import { Saver } from './saver'
import { DamagedBackup, UnpackedBoard } from './unpacked-board'

export interface FolderOptions {
  readonly folder: string
  /** Draws the SVG that goes beside a backup, if one is wanted. */
  draw?(unpacked: UnpackedBoard): Promise<Blob>
  /** Hears of a file that could not be read or written. */
  warn(message: string): void
}

/** What a file needs of the folder that it is in. */
export interface Surroundings extends FolderOptions {
  record(): BoardRecord | undefined
  /** Resolves when the folder knows which board the file's keys belong to. */
  saveState(): Promise<void>
}

/** The board while it is in use, and what its file holds of it. */
interface Loaded {
  readonly unpacked: UnpackedBoard
  contents: string
  shapes: readonly string[]
}

const labelOf = ({ fragment, title, isAwaited }: BoardRecord): string =>
  JSON.stringify([fragment, title, !!isAwaited])

export async function setAside({ folder, warn }: FolderOptions, name: string): Promise<void> {
  const aside = `${name}.${Date.now()}.unreadable`
  await rename(join(folder, name), join(folder, aside))
  warn(`${name} is damaged, or from a newer Meshboard, so it has been renamed to ${aside}.`)
}

/** One board's backup file. The board is in memory only while someone uses it. */
export class BoardFile {
  readonly saver = new Saver(() => this.write())
  private loading?: Promise<Loaded>
  private users = 0
  private label = ''

  constructor(
    private readonly around: Surroundings,
    private readonly code: string,
    /** Missing until the file has been written. */
    public name?: string,
  ) {}

  /** Call `release` afterwards, even if this rejects. */
  async use(): Promise<UnpackedBoard> {
    this.users++
    return (await (this.loading ??= this.load())).unpacked
  }

  release(): void {
    this.users--
    void this.saver.settled().then(() => this.users === 0 && (this.loading = undefined))
  }

  /** Saves the file if it is in use and has other keys or another title than the record. */
  async follow(record: BoardRecord): Promise<void> {
    if (this.users > 0 && labelOf(record) !== this.label) await this.saver.save()
  }

  /** Leaves only a dated copy, for a board that goes on in another file. */
  async retire(): Promise<void> {
    await this.saver.settled()
    const { name } = this
    if (!name) return
    await keepDatedCopy(this.pathOf(name), this.copies)
    this.name = this.loading = undefined
    for (const file of [svgBeside(name), name]) await rm(this.pathOf(file), { force: true })
  }

  private pathOf(name: string): string {
    return join(this.around.folder, name)
  }

  private timeOf(name: string): number {
    return statSync(this.pathOf(name), { throwIfNoEntry: false })?.mtimeMs ?? 0
  }

  private get copies(): string {
    return join(this.around.folder, 'copies', this.code)
  }

  /** Forgets a file that someone has removed, so that it is written again. */
  private checkPresence(): void {
    if (this.name && !existsSync(this.pathOf(this.name))) this.name = undefined
  }

  private async load(): Promise<Loaded> {
    this.checkPresence()
    const { name } = this
    if (!name) return { unpacked: await UnpackedBoard.empty(this.code), contents: '', shapes: [] }
    try {
      const unpacked = await UnpackedBoard.read(this.pathOf(name))
      const [board, contents] = [await unpacked.board(), await unpacked.contents()]
      this.label = unpacked.record ? labelOf(unpacked.record) : ''
      await unpacked.collectPictures(board)
      if (this.timeOf(svgBeside(name)) < this.timeOf(name)) await this.drawBeside(name, unpacked)
      return { unpacked, contents, shapes: board.all().map(({ id }) => id) }
    } catch (error) {
      if (!(error instanceof DamagedBackup)) {
        this.around.warn(`${name} could not be read: ${(error as Error).message}`)
        throw error
      }
      await setAside(this.around, name)
      return this.load()
    }
  }

  private async write(): Promise<boolean> {
    const [loaded, record] = [await this.loading, this.around.record()]
    const contents = await loaded?.unpacked.contents()
    if (!loaded || !record || !contents) return false
    if (contents === loaded.contents && labelOf(record) === this.label) return false
    const name = backupName(record.title, this.code)
    const shapes = (await loaded.unpacked.board()).all().map(({ id }) => id)
    try {
      const backup = await loaded.unpacked.pack(record)
      await this.around.saveState()
      await this.makeWay(name, isWipe(loaded.shapes, shapes))
      await writeAtomically(this.pathOf(name), backup, PRIVATE.file)
    } catch (error) {
      this.around.warn(`${name} could not be saved, and is as it was: ${reasonOf(error)}`)
      throw error
    }
    Object.assign(loaded, { contents, shapes })
    this.name = name
    this.label = labelOf(record)
    await this.drawBeside(name, loaded.unpacked)
    return true
  }

  /** Keeps a dated copy of the file that is about to be replaced, if one is due, and gives the file its new name. */
  private async makeWay(name: string, isWiped: boolean): Promise<void> {
    this.checkPresence()
    if (!this.name) return
    const path = this.pathOf(this.name)
    try {
      if (isWiped || (await isFromEarlierHour(path))) await keepDatedCopy(path, this.copies)
    } catch (error) {
      if (error instanceof DamagedBackup) return setAside(this.around, this.name)
      throw error
    }
    if (name === this.name) return
    await rm(this.pathOf(svgBeside(this.name)), { force: true })
    await rename(path, this.pathOf(name))
    this.name = name
  }

  private async drawBeside(name: string, unpacked: UnpackedBoard): Promise<void> {
    const { draw, record, warn } = this.around
    if (!draw || kindOfLink(record()?.fragment ?? '')) return
    try {
      // An SVG holds no keys, so it gets the mode of any other new file.
      await writeAtomically(this.pathOf(svgBeside(name)), await draw(unpacked))
    } catch (error) {
      warn(`${svgBeside(name)} could not be written: ${reasonOf(error)}`)
    }
  }
}

/** At least half of the shapes have gone. */
function isWipe(before: readonly string[], after: readonly string[]): boolean {
  const left = new Set(after)
  return before.length > 0 && before.filter((id) => left.has(id)).length <= before.length / 2
}

export function reasonOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException
  return code === 'ENOSPC' || code === 'EDQUOT' ? 'the disk is full.' : message
}
