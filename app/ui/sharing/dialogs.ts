import { openDialog } from '../kit/dialogs'
import type { Sharing } from '../../core/sharing/sharing'

export const showShare = (sharing: Sharing): void =>
  void openDialog(() => import('./ShareDialog.svelte'), { sharing })

export const showPeople = (sharing: Sharing): void =>
  void openDialog(() => import('./PeopleDialog.svelte'), { sharing })

export const showConnection = (sharing: Sharing): void =>
  void openDialog(() => import('./ConnectionDialog.svelte'), { sharing })

export const askForAccessCode = (sharing: Sharing): void =>
  void openDialog(() => import('../join-code/AccessCodeDialog.svelte'), { sharing })

/** `removed` is the device that the reset is meant to leave out. */
export const showResetLinks = (sharing: Sharing, removed?: string): void =>
  void openDialog(() => import('./ResetLinksDialog.svelte'), { sharing, removed })
