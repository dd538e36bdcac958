import { beforeEach, expect, test } from 'vitest'
import { digestOf, draw, openBoard, shapeCountOf, statusOf } from '../browser/support/board'
import { lanOf } from './lan'
import { need } from './machine'

const [LAPTOP, PHONE] = ['192.168.7.1', '192.168.7.2']

beforeEach((context) => need(context))

// With no multicast and no gateway, the server's STUN is the only way for the browsers to learn an address.
test.each([
  ['with STUN', 'direct'],
  ['without STUN', 'relay'],
])('on a bare switch %s, a link shared from localhost works on another machine: %s', async (stun, via) => {
  const [laptop, phone] = lanOf([LAPTOP, PHONE], { multicast: false })
  if (stun === 'without STUN') {
    const squatter = laptop.node('-e', 'dgram.createSocket("udp4").bind(4444, () => console.log("bound"))')
    await expect.poll(() => squatter.output).toContain('bound')
  }
  await laptop.serve('--local-name', 'none')
  const ana = await openBoard(await laptop.browse(), 'http://localhost:4444/')
  await ana.getByRole('button', { name: 'Share' }).click()
  const link = ana.getByRole('textbox', { name: 'Link' })
  await expect.poll(() => link.inputValue()).toContain(`http://${LAPTOP}:4444/#`)

  const ben = await openBoard(await phone.browse(), await link.inputValue())
  await ana.keyboard.press('Escape')
  await link.waitFor({ state: 'hidden' })
  await draw(ana, 'r', [400, 200], [500, 300])
  await draw(ben, 'p', [600, 200], [700, 300])

  await expect.poll(() => Promise.all([ana, ben].map(shapeCountOf))).toEqual([2, 2])
  expect(await digestOf(ana)).toBe(await digestOf(ben))
  await expect.poll(() => statusOf(ben)).toMatchObject({ state: 'SYNCED', peers: [{ via }] })
})
