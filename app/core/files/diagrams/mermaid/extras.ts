import { tally, type Notices } from '../../notices'
import { ICON } from './labels'
import type { ClassModel, FlowModel, MindmapModel, SequenceModel, StateModel } from './models'

/** What a kind of diagram can have that no shape holds. Each is truthy where the diagram has it. */
function extrasOf(type: string, model: unknown): readonly unknown[] {
  if (type.startsWith('flowchart')) {
    const { vertices, tooltips, callbacks } = model as FlowModel
    return [...vertices.map(({ icon }) => icon), ...tooltips, ...callbacks]
  }
  if (type.startsWith('class')) {
    const { classes, callbacks } = model as ClassModel
    return [...classes.map(({ tooltip }) => tooltip), ...callbacks]
  }
  if (type.startsWith('state')) return (model as StateModel).links.map(({ tooltip }) => tooltip)
  if (type === 'mindmap') return (model as MindmapModel).nodes.map(({ icon }) => icon)
  if (type === 'sequence')
    return (model as SequenceModel).participants.flatMap(({ links = {}, properties }) => [
      ...Object.values(links),
      properties?.icon,
    ])
  return []
}

/** Says so when a diagram that became shapes had icons, tooltips, menus or click actions. */
export function noteExtras(type: string, model: unknown, notices: Notices): void {
  const hasIconInLabel = JSON.stringify(model).search(ICON) >= 0
  if (hasIconInLabel || extrasOf(type, model).some(Boolean)) tally(notices, 'mermaidExtras')
}
