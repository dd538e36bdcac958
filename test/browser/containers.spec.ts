import type { Page } from '@playwright/test'
import { openBoard, shapesOf } from './support/board'
import { transfer } from './support/files'
import { expect, test } from './support/fixtures'

/** Types words, and presses the keys that are in angle brackets. */
async function type(page: Page, script: string) {
  for (const part of script.split(/(<[^>]+>)/).filter(Boolean)) {
    if (part.startsWith('<')) await page.keyboard.press(part.slice(1, -1))
    else await page.keyboard.type(part)
  }
}

async function insert(page: Page, item: string) {
  await page.getByRole('button', { name: 'Table, column or mind map' }).click()
  await page.getByRole('menuitem', { name: item }).click()
  await expect(page.getByRole('textbox', { name: 'Text' })).toBeFocused()
}

test('a table, a mind map and a tagged card are typed in, and cells are copied and pasted', async ({
  page,
}) => {
  const rows = async () => (await shapesOf(page))[0]?.rows?.map((row) => row.join())
  const markdown = () => page.evaluate(async () => (await window.meshboard.exportFile('markdown')).text())
  await openBoard(page)

  await insert(page, 'Add a table')
  await type(page, 'Who')
  await expect(page.getByRole('textbox', { name: 'Text' }).locator('p')).toHaveCSS('font-weight', '700')
  await type(page, '<Tab>What<Tab><Tab>Ada<Escape><ArrowRight>Slides<Escape>')
  await type(page, '<Shift+ArrowLeft><ControlOrMeta+C><ArrowDown><ControlOrMeta+V>')
  await expect.poll(rows).toEqual(['Who,What,', 'Ada,Slides,', 'Ada,Slides,'])
  await transfer(page, 'paste', { text: 'Bo\tRoom\r\nCy\tTea\r\n' })
  await expect.poll(rows).toEqual(['Who,What,', 'Ada,Slides,', 'Bo,Room,', 'Cy,Tea,'])

  await insert(page, 'Add a mind map')
  await type(page, 'Plan<Tab>Build<Enter>Ship<Tab>Pack<Enter><Enter>')
  await expect.poll(markdown).toContain('- Plan\n  - Build\n  - Ship\n    - Pack\n')

  await insert(page, 'Add a column of cards')
  await type(page, 'Doing<Enter>')
  await page.getByRole('button', { name: 'Add a card' }).click()
  await type(page, 'Price list<Escape><Shift+G>')
  await page.getByRole('textbox', { name: 'Add a tag' }).fill('sales')
  await page.getByRole('textbox', { name: 'Give it to' }).fill('Ada')
  await page.getByRole('button', { name: 'Done' }).click()
  await expect.poll(markdown).toContain('## Doing\n\n- Price list \\#sales @Ada')
})
