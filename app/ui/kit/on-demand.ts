import { t } from '../../core/language/translate'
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
