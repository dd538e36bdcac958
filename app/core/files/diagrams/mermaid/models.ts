import type { classDiagram } from '@mermaid-js/diagram-class'
import type { er } from '@mermaid-js/diagram-er'
import type { flowchart } from '@mermaid-js/diagram-flowchart'
import type { mindmap } from '@mermaid-js/diagram-mindmap'
import type { sequence } from '@mermaid-js/diagram-sequence'
import type { state } from '@mermaid-js/diagram-state'

/** What Mermaid's parser makes of each kind of diagram. These can change with any version, so it is pinned. */
type ModelOf<Plugin extends { parse(...given: never[]): { model: unknown } }> = ReturnType<
  Plugin['parse']
>['model']

export type FlowModel = ModelOf<typeof flowchart>
export type ClassModel = ModelOf<typeof classDiagram>
export type ErModel = ModelOf<typeof er>
export type StateModel = ModelOf<typeof state>
export type SequenceModel = ModelOf<typeof sequence>
export type MindmapModel = ModelOf<typeof mindmap>
