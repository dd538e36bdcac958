import { reportingRefusal } from '../../editor/refusals'
import { Conductor } from '../../workshop/agenda/conductor'
import { chromeMode } from '../chrome/panels'
import { isBarOpen } from '../presenting/bar'
import type { AgendaHost } from './host'

const conductors = new WeakMap<AgendaHost, Conductor>()

/** The bar and the panel share one, which is made when the first of them is shown. */
export function conductorOf(host: AgendaHost): Conductor {
  const { editor, agenda, activities, presenting } = host
  const conductor = conductors.get(host) ?? new Conductor(editor, agenda, activities, presenting)
  conductors.set(host, conductor)
  return conductor
}

/** Moves the room on. Whoever does so needs the bar. */
export function conduct(host: AgendaHost, move: (conductor: Conductor) => void): void {
  host.editor.text.finish()
  // The pen's options would cover the foot of the step's frame.
  if (chromeMode.get() === 'full') host.editor.tool.set('select')
  isBarOpen.set(true)
  reportingRefusal(host.editor.events, () => move(conductorOf(host)))
}
