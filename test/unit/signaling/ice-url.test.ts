import { expect, test } from 'vitest'
import { faultOfIceUrl } from '../../../signaling/ice-url'
import { REFUSED_ICE_URLS, SOUND_ICE_URLS } from '../../fixtures/ice-urls'

test.each([...SOUND_ICE_URLS, 'turn:ana:a/b+c?=@board.test:3478?transport=tcp'])('%s is accepted', (url) => {
  expect(faultOfIceUrl(url)).toBeUndefined()
})

test.each([...REFUSED_ICE_URLS, 'stun:[board]:1', 'stun:300.1.1.1', 'stun:board.test#1', ''])(
  '“%s” is refused before any browser is given it',
  (url) => {
    expect(faultOfIceUrl(url)).toMatch(/\.$/)
  },
)
