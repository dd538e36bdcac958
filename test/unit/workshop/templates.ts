import { artFromSvg } from '../../../app/core/icons/from-svg'
import { builtInTemplates, papers } from '../../../app/workshop/templates/built-in'
import { placedTemplate } from '../../../app/workshop/templates/placing'
import english from '../../../app/workshop/templates/words/en.json'
import { templateIcons } from '../../../scripts/icon-sets'

const icons = templateIcons()
export const templatesIn = (words) => builtInTemplates(words, (name) => artFromSvg(name, icons[name]))

const all = [...templatesIn(english), ...papers()]
export const templates = () => all

export function addTemplate(editor, { shapes }) {
  editor.board.edit((edit) => edit.add(placedTemplate(editor, shapes), { isPublic: true }))
  editor.view.jumpTo(editor.view.fitting())
}
