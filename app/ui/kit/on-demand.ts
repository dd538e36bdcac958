import { t } from '../../core/language/translate'
import { holdKeysFor } from './held-keys'
import { toast } from './toasts'

/** Runs a dynamic import. If the code cannot be fetched, says so and gives null. */
export async function loadOnDemand<Module>(load: () => Promise<Module>): Promise<Module | null> {
  try {
    return await load()
  } catch (error) {
    console.error(error)
    toast(
      t('This part of Meshboard could not be fetched. Keep drawing, and reload when the server is back.'),
      {
        tone: 'error',
      },
    )
    return null
  }
}

/** As `loadOnDemand`, for a part that takes the keyboard. What is typed meanwhile goes to it once it is shown. */
export function loadForInput<Module>(
  load: () => Promise<Module>,
  kind: 'dialog' | 'popup',
  opener?: Element,
): Promise<Module | null> {
  return holdKeysFor(loadOnDemand(load), kind === 'popup', opener)
}
