import { expectPeers, linksOf, openBoard, shapesOf } from './support/board'
import { expect, test } from './support/fixtures'

const field = (page) => page.getByRole('textbox', { name: 'Text', exact: true })
const markdownOn = async (page) => (await shapesOf(page))[0]?.markdown

function paste(page, type, data) {
  return page.evaluate(
    ([type, data]) => {
      const clipboardData = new DataTransfer()
      clipboardData.setData(type, data)
      document.activeElement.dispatchEvent(
        new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
      )
    },
    [type, data],
  )
}

test('an agenda is typed before its editor has loaded, pasted into, seen by a colleague and ticked', async ({
  page,
  newPerson,
}) => {
  let letEditorCome
  const isHeld = new Promise((resolve) => (letEditorCome = resolve))
  await page.route('**/RichField-*.js', async (route) => (await isHeld, route.continue()))
  await openBoard(page)
  await page.keyboard.press('t')
  await page.mouse.click(400, 300)
  await page.keyboard.type('[] Book a **room**\n')
  letEditorCome()
  await expect(field(page)).toHaveAttribute('contenteditable')
  await page.keyboard.press('Enter')
  await paste(
    page,
    'text/html',
    '<h2>Plan</h2><ol><li><p><i>a</i></p><ul><li>b<img src="/x"></li></ul></li></ol><p><a href="javascript:x">c</a><br>d </p>',
  )
  await paste(page, 'text/plain', '`e`')
  await page.keyboard.press('Shift+Home')
  await page.getByRole('button', { name: 'Italic' }).click()
  const rest = 'Book a **room**\n\n## Plan\n\n1. *a*\n    - b\n\nc\n*d`e`*'
  expect(await markdownOn(page)).toBe(`- [ ] ${rest}`)

  const other = await newPerson((await linksOf(page)).edit)
  await expectPeers(other, 'direct')
  await expect(other.locator('.peer-caret')).toHaveAttribute('d', /^M/)
  await page.keyboard.press('Escape')
  await expect(other.locator('.peer-caret')).toHaveAttribute('d', '')
  await page.keyboard.press('Escape')
  await page.mouse.click(412, 300)
  await expect.poll(() => markdownOn(other)).toBe(`- [x] ${rest}`)

  await paste(page, 'text/plain', '# Minutes\n\nWe **agreed**')
  await expect.poll(async () => (await shapesOf(page))[1]?.markdown).toBe('# Minutes\n\nWe **agreed**')
})
