import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { accessFrom } from '../../../app/core/access/keys'
import { listVersions } from '../../../app/core/storage/versions/versions'
import { faults, newAccess, onEveryStore, openTab } from './tabs'

onEveryStore(() => {
  test('a viewer that starts over has the new board, and the old one as a version', async () => {
    const source = await openTab()
    source.add(2)
    const sound = Y.encodeStateAsUpdate(source.stored.doc)
    source.add(3)
    const viewer = await openTab(accessFrom(newAccess().viewer))
    Y.applyUpdate(viewer.stored.doc, Y.encodeStateAsUpdate(source.stored.doc))
    await viewer.saved()

    await viewer.stored.startOver(viewer.board.all(), sound)

    const reopened = await openTab(viewer.access)
    expect(reopened.board.size).toBe(2)
    expect(await listVersions(await reopened.stored.database())).toContainEqual(
      expect.objectContaining({ shapeCount: 5 }),
    )
  })

  test('nothing is replaced when the version cannot be stored', async () => {
    const tab = await openTab()
    tab.add(2)
    await tab.saved()
    faults.write = 'QuotaExceededError'
    expect(await tab.stored.startOver(tab.board.all(), Y.encodeStateAsUpdate(new Y.Doc()))).toBe(false)
    faults.write = ''
    expect((await openTab(tab.access)).board.size).toBe(2)
  })
})
