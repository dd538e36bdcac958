import { atom } from 'nanostores'
import type { Facilitation } from '../../workshop/facilitation'

/** Set on an owner's page, whose invitation offers to start the workshop. */
export const ownWorkshop = atom<Facilitation | null>(null)
