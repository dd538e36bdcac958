import { openBoard as openInNode } from '../../app/node/open-board'
import { digestOf, draw, linksOf, openBoard, shapesOf, statusOf } from './support/board'
import { expect, test } from './support/fixtures'

test('a Node script opens a link, and has the board that the browser has', async ({ page, server }) => {
  await openBoard(page, server.localUrl)
  await draw(page, 'r', [400, 200], [500, 300])
  const { edit, view } = await linksOf(page)

  const board = await openInNode(edit!, { name: 'Build bot' })

  expect([board.shapes(), board.digest()]).toEqual([await shapesOf(page), await digestOf(page)])
  expect([board.status().role, board.links()]).toEqual(['editor', { edit, view }])
  await expect.poll(async () => (await statusOf(page)).peers).toEqual([{ name: 'Build bot', via: 'relay' }])
  await board.close()
  await expect.poll(async () => (await statusOf(page)).peers).toEqual([])
})

test('text has the same size in Node as in the browser, in every font', async ({ page, server }) => {
  await openBoard(page, server.localUrl)
  const board = await openInNode((await linksOf(page)).edit!)
  const markdown = 'AVATAR office -> Größe, łódź, Привет, **bold** and *slanted*'

  board.add(['sans', 'hand', 'serif', 'mono'].map((font) => ({ type: 'text', x: 0, y: 0, font, markdown })))
  const widths = board.shapes().map(({ width }) => expect.closeTo(width, 1))
  await board.close()

  await expect.poll(async () => (await shapesOf(page)).map(({ width }) => width)).toEqual(widths)
})

test('a Node script adds a note, and the browser shows it', async ({ page, server }) => {
  await openBoard(page, server.localUrl)
  const board = await openInNode((await linksOf(page)).edit!)

  board.add([{ type: 'note', x: 0, y: 0, markdown: 'Build 412 is **green**' }])
  await board.close()

  const note = { type: 'note', text: 'Build 412 is green', markdown: 'Build 412 is **green**' }
  expect(await shapesOf(page)).toMatchObject([note])
})
