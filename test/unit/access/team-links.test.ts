import { randomBytes } from 'node:crypto'
import { expect, test } from 'vitest'
import { accessFrom, newBoardAccess } from '../../../app/core/access/keys'
import { fragmentOf, readFragment } from '../../../app/core/access/link'
import { nextAccess } from '../../../app/core/access/new-revocation'

const team = accessFrom({ ...newBoardAccess(randomBytes).own, kind: 'team' })

test('a team’s links say that they are a team’s, at each role and after a reset', () => {
  for (const grant of [team.owner, team.editor, team.viewer, nextAccess(team, randomBytes).viewer])
    expect(readFragment(fragmentOf(grant))).toMatchObject({ kind: 'team', role: grant.role })
})

test('a slip in the first letter turns a team’s link into neither a board’s nor a device’s', () => {
  const keys = fragmentOf(team.editor).slice(1)
  for (const fragment of [keys, `d${keys}`, `tt${keys}`, 't'])
    expect(() => readFragment(fragment)).toThrow('wrong character')
})
