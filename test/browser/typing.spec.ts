import { expectOneBoard, expectPeers, linksOf, openBoard, shapesOf } from './support/board'
import { expect, test } from './support/fixtures'

const field = (page) => page.getByRole('textbox', { name: 'Text', exact: true })
const textOn = async (page) => (await shapesOf(page))[0]?.text

async function startNote(page, text) {
  await page.keyboard.press('n')
  await page.mouse.click(640, 360)
  await page.keyboard.insertText(text)
}

/** The rows and columns of a picture that hold dark ink, as runs: where each line of text starts and ends. */
async function inkedLines(page) {
  await page.evaluate(() => document.fonts.ready)
  const picture = await page.screenshot({ clip: { x: 545, y: 265, width: 190, height: 170 } })
  return page.evaluate(
    async (bytes) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.from(bytes)]))
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d')
      context.drawImage(bitmap, 0, 0)
      const lines = []
      let line = null
      for (let y = 0; y < bitmap.height; y++) {
        const { data } = context.getImageData(0, y, bitmap.width, 1)
        const inked = [...Array(bitmap.width).keys()].filter((x) => data[x * 4] < 150)
        if (inked.length === 0) line = null
        else if (line)
          Object.assign(line, {
            left: Math.min(line.left, inked[0]),
            right: Math.max(line.right, inked.at(-1)),
          })
        else lines.push((line = { top: y, left: inked[0], right: inked.at(-1) }))
      }
      return lines.flatMap(Object.values)
    },
    [...picture],
  )
}

test('text does not jump when editing ends', async ({ page }) => {
  await openBoard(page)
  const texts = [
    'The well-known quick fox, jumping over lazy dogs',
    'Donaudampfschifffahrtsgesellschaftskapitän'.repeat(2),
    'مرحبا بالعالم، هذا نص طويل للتجربة',
    '日本語の文章です。「折り返し」を、確かめます。',
    'ภาษาไทยไม่มีช่องว่างระหว่างคำและต้องตัดคำ',
    'Plan—build—ship and/or 🇩🇪🇫🇷🇯🇵🇧🇷🇨🇦🇮🇹🇪🇸 wait',
  ]
  for (const text of texts) {
    await startNote(page, text)
    await expect(field(page)).toHaveAttribute('contenteditable')
    const whileEditing = await inkedLines(page)
    expect(whileEditing.length, text).toBeGreaterThan(3)
    await page.keyboard.press('Escape')
    const largestShift = async () => {
      const settled = await inkedLines(page)
      return settled.length === whileEditing.length
        ? Math.max(...settled.map((at, index) => Math.abs(at - whileEditing[index])))
        : Infinity
    }
    await expect.poll(largestShift, { message: text }).toBeLessThanOrEqual(1)
    await page.keyboard.press('Delete')
  }
})

test('two people type in one note, one through an input method, and both keep their place', async ({
  page,
  newPerson,
}) => {
  await openBoard(page)
  await startNote(page, '() <>')
  const other = await newPerson((await linksOf(page)).edit)
  await expectPeers(other, 'direct')
  await other.keyboard.press('Enter')
  await other.keyboard.press('Enter')
  await other.keyboard.press('Home')
  await other.keyboard.press('ArrowRight')
  await page.keyboard.press('ArrowLeft')

  const input = await page.context().newCDPSession(page)
  const compose = (text) =>
    input.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length })
  await compose('に')
  await expect(field(other)).toHaveText('() <に>')
  await other.keyboard.type('ab')
  await expect.poll(() => textOn(page)).toBe('(ab) <に>')
  await compose('にほん')
  await input.send('Input.insertText', { text: '日本' })
  await page.keyboard.insertText('🎉')
  await expect(field(other)).toHaveText('(ab) <日本🎉>')
  await other.keyboard.type('c')
  await expect(field(page)).toHaveText('(abc) <日本🎉>')
  await page.keyboard.type('!')

  await expect.poll(() => textOn(other)).toBe('(abc) <日本🎉!>')
  await expectOneBoard([page, other], 1)
})

test('Tab makes the next note, and undo works while typing', async ({ page }) => {
  await openBoard(page)
  await startNote(page, 'first')
  await page.keyboard.press('Tab')
  await page.keyboard.type('second')
  expect(await shapesOf(page)).toMatchObject([
    { text: 'first', x: 540 },
    { text: 'second', x: 760 },
  ])
  await page.keyboard.press('ControlOrMeta+z')
  await expect(field(page)).not.toHaveText('second')
})

test('typing goes on in the open note after a click on a colour', async ({ page }) => {
  await openBoard(page)
  await startNote(page, 'greener')
  await page.getByRole('button', { name: 'Colour', exact: true }).click()
  await page.getByRole('radio', { name: 'Green' }).click()
  await page.keyboard.press('Backspace')
  await page.keyboard.press('Backspace')
  await page.keyboard.type(' pen')
  expect(await shapesOf(page)).toMatchObject([{ text: 'green pen' }])
})
