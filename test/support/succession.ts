import { randomBytes } from '@noble/hashes/utils.js'
import { revocationFor } from '../../app/core/access/new-revocation'
import { writeSuccession } from '../../app/core/access/succession-notes'

/** Writes the note that an owner leaves in a board after a reset. */
export const noteSuccession = (doc, old, next) =>
  writeSuccession(
    doc,
    revocationFor(old, next, { kept: new Map(), removed: [], epoch: 'any', doc }, randomBytes),
  )
