import type { Editor } from '../editor/editor'
import type * as Equipment from '../editor/equip'
import { loadForInput, loadOnDemand } from '../ui/kit/on-demand'

export const loadEquipment = (): Promise<typeof Equipment | null> =>
  loadOnDemand(() => import('../editor/equip'))

/** Gives an editor its other tools and commands, at the first sign of a person or when the result is called. */
export function equipWhenUsed(editor: Editor): () => Promise<void> {
  let equipping: Promise<void> | undefined
  const equip = (): Promise<void> => (equipping ??= loadEquipment().then((loaded) => loaded?.equip(editor)))
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, equip, { capture: true, once: true })
  editor.commands.addLater(equip)
  // What is typed after the click that starts a note is meant for that note.
  editor.events.on('waiting', () => void loadForInput(() => equip().then(() => true), 'dialog'))
  return equip
}
