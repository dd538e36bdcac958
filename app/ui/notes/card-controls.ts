import { atom } from 'nanostores'
import type { PrivateWriting } from '../../workshop/notes/private-writing'
import type CardControls from './CardControls.svelte'

/** What the workshop's code adds to each private card, once it has loaded. */
export const cardControls = atom<{ component: typeof CardControls; writing: PrivateWriting } | null>(null)
