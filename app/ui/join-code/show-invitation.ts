import { openDialog } from '../kit/dialogs'
import type { Sharing } from '../../core/sharing/sharing'

export const showInvitation = (sharing: Sharing): void =>
  void openDialog(() => import('./Invitation.svelte'), { sharing })
