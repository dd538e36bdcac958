import { hex } from '@scure/base'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { boardIdIn, openBoardDatabase } from '../../core/storage/board-database'
import { deviceSeed, newRecord, withLibrary, type BoardRecord } from '../../core/storage/library/library'
import { memoryStore } from '../../core/storage/memory-store'
import type { Database, Layout, Schema, Store, Transaction } from '../../core/storage/store'
import { listWithoutDrafts, writeAtomically } from '../write-atomically'
import { BoardFile, reasonOf, setAside, type FolderOptions } from './board-file'
import { codeIn, codeOf, PRIVATE } from './file-names'
import { lockFolder } from './folder-lock'
import { keysOf, readState, STATE_FILE, type State } from './keeper-state'
import { Saver } from './saver'
import { DamagedBackup, readHeading, type Heading } from './unpacked-board'

/** The core tries a write again after this error, and meanwhile tells nobody that the board is saved here. */
const notSaved = (): Promise<never> =>
  Promise.reject(new DOMException('A file could not be saved.', 'QuotaExceededError'))

/**
 * A store on a folder of backup files. A write resolves only when its file is on disk, so "saved" means what it does
 * in a browser. Only the list of boards stays in memory.
 */
export class BackupFolder {
  readonly store: Store
  /** The library's rows, by id. */
  readonly records = new Map<string, BoardRecord>()
  private readonly memory = memoryStore()
  private readonly files = new Map<string, BoardFile>()
  private readonly stateSaver = new Saver(() => this.writeState())
  private isStateSaved = false

  static async open(options: FolderOptions): Promise<BackupFolder> {
    await mkdir(options.folder, { recursive: true, mode: PRIVATE.folder }).catch((error) => {
      throw error.code === 'EEXIST' ? new Error('it is not a folder') : error
    })
    const release = await lockFolder(options.folder)
    try {
      const folder = new BackupFolder(options, await readState(options.folder), release)
      await folder.start()
      return folder
    } catch (error) {
      release()
      throw error
    }
  }

  private constructor(
    private readonly options: FolderOptions,
    private readonly state: State,
    private readonly release: () => void,
  ) {
    const { memory } = this
    const note = (key: string, value?: string): void => {
      if (state.settings[key] === value) return
      state.settings[key] = value
      this.isStateSaved = false
      this.saveState().catch(() => {})
    }
    this.store = {
      ...memory,
      open: async <S extends Schema>(layout: Layout<S>) => {
        const id = boardIdIn(layout.name)
        const database = id ? await this.openBoard(id) : this.watched(await memory.open<Schema>(layout))
        return database as Database<S>
      },
      delete: async (name) => this.files.get(boardIdIn(name) ?? '')?.retire(),
      settings: {
        ...memory.settings,
        getItem: (key) => state.settings[key] ?? null,
        setItem: note,
        removeItem: note,
      },
    }
  }

  /** Missing while the board has no file. */
  fileNameOf(id: string): string | undefined {
    return this.files.get(id)?.name
  }

  /** The latest try to write some file failed. */
  get isFailing(): boolean {
    return this.savers.some(({ hasFailed }) => hasFailed)
  }

  /** Leaves the folder to the next keeper, once no file is being written. */
  async close(): Promise<void> {
    await Promise.all(this.savers.map((saver) => saver.settled()))
    this.release()
  }

  private get savers(): Saver[] {
    return [this.stateSaver, ...Array.from(this.files.values(), ({ saver }) => saver)]
  }

  private async start(): Promise<void> {
    const blank = {
      isMadeHere: false,
      isAwaited: true,
      title: '',
      changedAt: null,
      sharedAt: null,
      binnedAt: null,
    }
    for (const keys of this.state.boards) this.records.set(keys.id, { ...blank, ...keys })
    await this.readFiles()
    await deviceSeed(this.memory, () => hex.decode(this.state.seed))
    await withLibrary(this.memory, (library) =>
      library.write(['boards'], async (rows) => {
        for (const [id, record] of this.records) await rows.put('boards', id, record)
      }),
    )
    // On a full disk it can still hand out what it has, but a new device must be the same one tomorrow.
    if (this.state.boards.length === 0) await this.saveState()
    else this.isStateSaved = this.records.size === this.state.boards.length
  }

  /** Finds each file's board by its keys, so the files are enough even if the state is lost. */
  private async readFiles(): Promise<void> {
    const byRoom = new Map(
      [...this.records.values()].flatMap(({ id, rooms }) => rooms.map((room) => [room, id])),
    )
    const ages = new Map<string, number>()
    for (const name of await listWithoutDrafts(this.options.folder)) {
      const code = codeIn(name)
      const saved = code && (await this.readFile(name))
      if (!saved) continue
      const { access, isAwaited, changedAt } = saved
      const known = this.records.get(byRoom.get(access.room) ?? access.room) ?? newRecord(access)
      const [file, age] = [this.newFile(known.id, code, name), known.rooms.indexOf(access.room)]
      // A program that was killed as it followed a reset leaves the file from before that too.
      if (age >= (ages.get(known.id) ?? Infinity)) await file.retire()
      else {
        await this.files.get(known.id)?.retire()
        ages.set(known.id, age)
        this.files.set(known.id, file)
        this.records.set(known.id, { ...known, isAwaited, changedAt })
      }
    }
  }

  private async readFile(name: string): Promise<Heading | undefined> {
    try {
      return await readHeading(join(this.options.folder, name))
    } catch (error) {
      if (!(error instanceof DamagedBackup)) throw error
      await setAside(this.options, name)
      return undefined
    }
  }

  private newFile(id: string, code: string, name?: string): BoardFile {
    const around = { ...this.options, record: () => this.records.get(id), saveState: () => this.saveState() }
    return new BoardFile(around, code, name)
  }

  private async openBoard(id: string): Promise<unknown> {
    const file = this.files.get(id) ?? this.newFile(id, codeOf(id))
    this.files.set(id, file)
    const unpacked = await file.use().catch((error: unknown) => {
      file.release()
      throw error
    })
    const database = await openBoardDatabase(unpacked.store, unpacked.id)
    let isOpen = true
    return {
      ...database,
      async write(tables, change) {
        // While the disk is full, each try would otherwise add the same rows again.
        if (file.saver.hasFailed) await file.saver.save().catch(notSaved)
        const result = await database.write(tables, change)
        await file.saver.save().catch(notSaved)
        return result
      },
      close() {
        if (isOpen) file.release()
        isOpen = false
        database.close()
      },
    } satisfies typeof database
  }

  /** The library, with each change to a record passed on to the files. */
  private watched(database: Database<Schema>): Database<Schema> {
    const write: Database<Schema>['write'] = async (tables, change) => {
      const changed = new Map<string, BoardRecord | undefined>()
      const noting = (rows: Transaction<Schema>): Transaction<Schema> => ({
        ...rows,
        put(table, key, value) {
          if (table === 'boards') changed.set(key as string, value as BoardRecord)
          return rows.put(table, key, value)
        },
        delete(table, key) {
          if (table === 'boards') changed.set(key as string, undefined)
          return rows.delete(table, key)
        },
      })
      const result = await database.write(tables, (rows) => change(noting(rows)))
      if (tables.includes('boards')) await this.saveRecords(changed).catch(notSaved)
      return result
    }
    return { ...database, write }
  }

  private async saveRecords(changed: ReadonlyMap<string, BoardRecord | undefined>): Promise<void> {
    const textOf = (record?: BoardRecord): string => JSON.stringify(record ? keysOf(record) : null)
    for (const [id, record] of changed) {
      this.isStateSaved &&= textOf(record) === textOf(this.records.get(id))
      if (record) this.records.set(id, record)
      else this.records.delete(id)
    }
    await this.saveState()
    for (const [id, record] of changed) if (record) await this.files.get(id)?.follow(record)
  }

  private saveState(): Promise<void> {
    return this.stateSaver.save()
  }

  private async writeState(): Promise<boolean> {
    if (this.isStateSaved) return false
    this.isStateSaved = true
    const text = JSON.stringify({ ...this.state, boards: Array.from(this.records.values(), keysOf) })
    try {
      await writeAtomically(join(this.options.folder, STATE_FILE), new Blob([text]), PRIVATE.file)
      return true
    } catch (error) {
      this.isStateSaved = false
      this.options.warn(`${STATE_FILE} could not be saved, and is as it was: ${reasonOf(error)}`)
      throw error
    }
  }
}
