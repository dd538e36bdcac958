import { hostname } from 'node:os'
import { beforeEach, expect, test } from 'vitest'
import { defaultLocalName } from '../../signaling/options'
import { Lan, lanOf } from './lan'
import { need, type Machine } from './machine'

const [LAPTOP, PHONE] = ['192.168.7.1', '192.168.7.2']

beforeEach((context) => need(context))

const visit = (phone: Machine, name: string, port: number) =>
  phone.node('test/network/visit-by-name.js', name, PHONE, String(port))

test('with no flags, a server on a LAN prints its addresses and a name that follows a change of IP', async () => {
  const [laptop, phone] = lanOf([LAPTOP, PHONE])
  const name = defaultLocalName(hostname())
  const server = await laptop.serve()
  for (const host of ['localhost', LAPTOP, name]) expect(server.output).toContain(`http://${host}:4444/`)
  const visitor = visit(phone, name, 5353)
  await expect.poll(() => visitor.output).toContain(`${LAPTOP} answered 200`)

  laptop.takeAddress('192.168.7.99')
  await expect.poll(() => visitor.output).toContain('192.168.7.99 answered 200')

  visitor.output = ''
  server.stop()
  expect(await server.exited).toEqual([0, null])
  await expect.poll(() => visitor.output).toContain('withdrawn')
})

test('the default route’s address is shared first, and a phone is told the name that goes with it', async () => {
  const laptop = new Lan().plug('192.168.56.1')
  const lan = new Lan({ gateway: '192.168.7.254' })
  lan.plug(LAPTOP, laptop, 'eth1')
  const phone = lan.plug(PHONE)
  await laptop.serve('--local-name', 'retro')
  const infoAt = (machine: Machine, host: string) =>
    JSON.parse(
      machine.call(
        process.execPath,
        '-e',
        `fetch('http://${host}:4444/server.json').then((r) => r.text()).then(console.log)`,
      ),
    )

  expect(infoAt(laptop, '127.0.0.1')).toMatchObject({
    shareUrl: `http://${LAPTOP}:4444/`,
    shareChoices: [{ adapter: 'eth1' }, { adapter: 'eth0' }, { url: 'http://retro.local:4444/' }],
  })
  const told = infoAt(phone, LAPTOP)
  expect(told).toMatchObject({ shareUrl: null, otherUrl: 'http://retro.local:4444/' })
  expect(told).not.toHaveProperty('shareChoices')
})

test('a chosen name is found by a one-shot query, and a second server does not take it', async () => {
  const [laptop, phone] = lanOf([LAPTOP, PHONE])
  await laptop.serve('--local-name', 'Retro')
  const visitor = visit(phone, 'retro.local', 0)
  await expect.poll(() => visitor.output).toContain(`${LAPTOP} answered 200`)

  const { output } = await phone.serve('--local-name', 'retro.local')
  expect(output).toContain(`${LAPTOP} already has that name`)
  expect(output).not.toContain('By name')
})
