import assert from 'node:assert'
import { statSync } from 'node:fs'
import { PDFDocument } from 'pdf-lib'
import type { Profile } from '../browser/profile'
import { assertChanged } from '../canvas/picture'
import { User, type Note } from './user'

const IMPORT = 'Import into this board'
const EXPORTS = ['PNG', 'SVG', 'PDF', 'Excalidraw', 'Markdown', 'CSV', 'Meshboard']
const [CELLS, PAGES] = [100, 5]

async function pdfFile(profile: Profile): Promise<string> {
  const pdf = await PDFDocument.create()
  for (let page = 0; page < PAGES; page++)
    pdf.addPage().drawText('A line of a handout.\n'.repeat(30), { x: 50, y: 780 })
  return profile.file('handout.pdf', await pdf.save())
}

async function find(user: User): Promise<void> {
  const { page } = user
  await page.keyboard.press('Control+f')
  await user.sees('[role=search] input:focus')()
  await user.time('Search', user.key('e'), () =>
    page.waitForFunction(() =>
      document.querySelector('[role=search] [role=status]').textContent.includes('1 of'),
    ),
  )
  await page.keyboard.press('Escape')
  await page.evaluate(() => window.meshboard.zoomToFit())
}

async function editAll(user: User, count: number): Promise<void> {
  const { page, meter } = user
  const nothing = async () => {}
  async function changingThePicture(work: string, input: () => Promise<unknown>): Promise<void> {
    const before = await meter.pixels()
    await user.time(work, input, nothing)
    assertChanged(before, await meter.pixels())
  }
  // What follows shows that all was selected, and that all was copied.
  await user.time('Select all', user.key('Control+a'), nothing)
  await user.time('Copy all', user.key('Control+c'), nothing)
  await page.locator('[data-style-bar] button').first().click()
  await changingThePicture('Restyle all', () => page.locator('[aria-label="Violet"]').first().click())
  // Closes the colours, and leaves the selection.
  await page.keyboard.press('Escape')
  await page.mouse.move(640, 360)
  await changingThePicture('Drag and drop all', async () => {
    await page.mouse.down()
    await page.mouse.move(680, 380, { steps: 2 })
    await page.mouse.up()
  })
  await changingThePicture('Undo that', user.key('Control+z'))
  await user.time('Delete all', user.key('Delete'), user.has(0))
  await user.time('Undo deleting all', user.key('Control+z'), user.has(count))
  await page.keyboard.press('Delete')
  await user.has(0)()
  await meter.whenQuiet()
  await user.time('Paste all', user.key('Control+v'), user.has(count))
  await user.time('Undo pasting', user.key('Control+z'), user.has(0))
}

async function goBack(user: User, count: number): Promise<void> {
  await user.time('Open the history', user.menu('History'), user.sees('[data-side-panel] [role=img] canvas'))
  await user.time('Restore a version', user.button('Restore this version'), user.has(count))
  await user.dismissToasts()
}

async function addLittle(user: User, profile: Profile, count: number): Promise<void> {
  const { page } = user
  await page.evaluate(
    (text) => {
      addEventListener(
        'copy',
        (event) => (event.clipboardData.setData('text/plain', text), event.preventDefault()),
        { once: true },
      )
      document.execCommand('copy')
    },
    'An idea\tA risk\n'.repeat(CELLS / 2),
  )
  await user.time(`Paste ${CELLS} cells as a table`, user.key('Control+v'), user.has(count + 1))
  const handout = user.picking(user.menu(IMPORT), [await pdfFile(profile)])
  await user.time(`Import a PDF of ${PAGES} pages`, handout, user.has(count + 1 + 2 * PAGES))
  await user.time('Undo a small edit', user.key('Control+z'), user.has(count + 1))
  await page.keyboard.press('Escape')
}

/** Returns the path of the last file, which is Meshboard's own. */
async function exportAll(user: User, profile: Profile): Promise<string> {
  const { page } = user
  const path = profile.file('board.meshboard')
  const previewed = user.sees('[role=dialog] img')
  await user.time('Preview an export', user.key('Control+Shift+e'), previewed)
  for (const label of EXPORTS) {
    if (label !== EXPORTS[0]) await page.keyboard.press('Control+Shift+e')
    await page.locator('#export-format').selectOption({ label })
    const download = page.waitForEvent('download')
    await user.time(`Export ${label}`, user.button('Download'), () => download)
    await (await download).saveAs(path)
    assert(statSync(path).size > 500, `The ${label} file is empty.`)
    await user.dismissToasts()
  }
  return path
}

/** Uses every feature once, on a new board made from an `.excalidraw` file. */
export async function tour(profile: Profile, url: string, path: string, note: Note): Promise<void> {
  const user = await User.at((await profile.open(url)).page, note)
  await user.time('Import Excalidraw', user.picking(user.menu(IMPORT), [path]), user.hasOver(0))
  await user.dismissToasts()
  const count = await user.count()
  await find(user)
  await editAll(user, count)
  await goBack(user, count)
  await addLittle(user, profile, count)
  const saved = await exportAll(user, profile)
  await user.timePage(
    'Open Home, and paint a thumbnail',
    user.menu('Home'),
    user.sees('main li:first-child img[src]'),
  )
  await user.page.close()

  const other = await User.at((await profile.open(url)).page, note)
  await other.time('Import Meshboard', other.picking(other.menu(IMPORT), [saved]), other.has(count + 1))
  await other.page.close()
}
