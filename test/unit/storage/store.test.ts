import { expect, test, vi } from 'vitest'
import * as Y from 'yjs'
import { onEveryStore, store } from './tabs'

const LAYOUT = {
  name: 'test',
  version: 2,
  tables: { updates: { isNumbered: true }, pairs: {}, people: { keyField: 'id', listField: 'names' } },
}
const bytes = (...values) => new Uint8Array(values)

onEveryStore(() => {
  test('rows are read in the order of their keys, by group, and by any name that they list', async () => {
    const database = await store.open(LAYOUT)
    const ana = { id: 'a', names: ['Ana', 'Annie'] }
    await database.write(['pairs', 'people'], async (rows) => {
      for (const [group, name] of ['b2', 'a1', 'b1']) await rows.put('pairs', [group, name], group + name)
      await rows.put('people', ana.id, ana)
    })

    expect(await database.values('pairs')).toEqual(['a1', 'b1', 'b2'])
    expect(await database.keys('pairs', 'a')).toEqual([['a', '1']])
    expect([await database.find('people', 'Annie'), await database.find('people', 'Ben')]).toEqual([
      ana,
      undefined,
    ])
    expect([await database.has('people', 'a'), await database.has('people', 'b')]).toEqual([true, false])
  })

  test('a row is a copy, and its number is never used again', async () => {
    const database = await store.open(LAYOUT)
    const row = bytes(1)
    await database.write(['updates'], async (rows) => {
      await rows.delete('updates', await rows.add('updates', row))
      await rows.add('updates', row)
    })
    row[0] = 9
    ;(await database.get('updates', 2))[0] = 9

    expect(await database.entries('updates')).toEqual(new Map([[2, bytes(1)]]))
  })

  test('a transaction that fails halfway changes nothing', async () => {
    const database = await store.open(LAYOUT)
    await database.write(['updates'], (rows) => rows.add('updates', bytes(1)))
    const failing = database.write(['updates'], async (rows) => {
      await rows.delete('updates', 1)
      await rows.add('updates', bytes(2))
      throw new Error('A check failed.')
    })

    await expect(failing).rejects.toThrow('A check failed.')
    expect(await database.values('updates')).toEqual([bytes(1)])
  })

  test('two tabs that change one row at once take turns', async () => {
    const tabs = [await store.open(LAYOUT), await store.open(LAYOUT)]
    const count = async (rows) => rows.put('pairs', 'count', ((await rows.get('pairs', 'count')) ?? 0) + 1)
    await Promise.all(tabs.map((database) => database.write(['pairs'], count)))
    expect(await tabs[0].get('pairs', 'count')).toBe(2)
  })

  test('a log is replayed in one remote transaction that names its source', async () => {
    const database = await store.open(LAYOUT)
    for (const key of ['a', 'b']) {
      const author = new Y.Doc()
      author.getMap().set(key, 1)
      await database.write(['updates'], (rows) => rows.add('updates', Y.encodeStateAsUpdate(author)))
    }
    const [doc, source, seen] = [new Y.Doc(), {}, []]
    doc.on('update', (_, origin, __, { local }) => seen.push([origin.source === source, local]))

    await database.replayLog(doc, source)

    expect([doc.getMap().toJSON(), seen]).toEqual([{ a: 1, b: 1 }, [[true, false]]])
  })

  test('deleting a database closes it for every tab, and says so', async () => {
    const onClosed = vi.fn()
    const database = await store.open(LAYOUT, onClosed)
    await database.write(['updates'], (rows) => rows.add('updates', bytes(1)))

    await store.delete(LAYOUT.name)

    expect(onClosed).toHaveBeenCalledOnce()
    await expect(database.keys('updates')).rejects.toMatchObject({ name: 'InvalidStateError' })
    expect(await (await store.open(LAYOUT)).keys('updates')).toEqual([])
  })

  test('a database of a later release is refused', async () => {
    await store.open(LAYOUT)
    await expect(store.open({ ...LAYOUT, version: 1 })).rejects.toMatchObject({ name: 'VersionError' })
  })
})
