import { mkdirSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { UnpackedBoard } from '../../app/node/keep/unpacked-board'
import { meshboard } from '../support/running-command'
import { expectSaved, openBoard, shapeCountOf, shapesOf } from './support/board'
import { importFile, storedPictures, twoTone } from './support/files'
import { expect, test } from './support/fixtures'

test('a board from the command line outlives its server and its browsers, with a keeper that has only a view link', async ({
  newProfile,
  server,
}, { outputDir }) => {
  const made = await meshboard(['new', '--server', server.localUrl, '--title', 'Flow', '-'], {
    input: 'flowchart LR; Idea --> Board',
  }).ended
  const { edit, view } = JSON.parse(made.stdout) as { edit: string; view: string }
  mkdirSync(outputDir, { recursive: true })
  const folder = join(outputDir, 'backups')
  const keep = () => meshboard(['keep', '-', '--dir', folder], { env: { MESHBOARD_LINK: view } })
  const backup = () =>
    join(
      folder,
      readdirSync(folder).find((name) => /^flow-.*zip$/.test(name))!,
    )
  let keeper = keep()
  try {
    const anas = await newProfile()
    const ana = await openBoard(await anas.newPage(), edit)
    await expect
      .poll(async () => (await shapesOf(ana)).flatMap(({ text }) => text || []).sort())
      .toEqual(['Board', 'Idea'])
    await importFile(ana, await twoTone(ana, 80, 60, 'image/png'))
    await expect(ana.getByText('Saved on 2 devices')).toBeVisible({ timeout: 30_000 })
    // The indicator is slow to take back what it said before the picture, so the file is looked at too.
    await expect(async () => {
      const { record, database } = await UnpackedBoard.read(backup())
      expect([!record?.isAwaited, (await database.keys('blobs')).length]).toEqual([true, 1])
    }).toPass()
    await keeper.stop('SIGKILL')
    const pictures = await storedPictures(ana)
    await anas.close()
    await server.stop('SIGKILL')
    await server.start()
    keeper = keep()

    const ben = await openBoard(await (await newProfile()).newPage(), edit)
    await expect.poll(() => shapeCountOf(ben), { timeout: 30_000 }).toBe(4)
    await expectSaved(ben)
    expect([pictures.length, await storedPictures(ben)]).toEqual([1, pictures])

    // Another address is another site, with no boards.
    await ben.goto(`${server.url}new`)
    await ben.evaluate(() => window.meshboard.ready.then(() => window.meshboard.add([{ type: 'note' }])))
    await expectSaved(ben)
    await ben.goto(server.url)
    const chooser = ben.waitForEvent('filechooser')
    await ben.getByRole('button', { name: 'Restore' }).click()
    await (await chooser).setFiles(backup())
    await expect(ben.getByText('Restored 1 board.')).toBeVisible()
  } finally {
    await keeper.stop()
  }
})
