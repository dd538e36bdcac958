import type { Parts } from '../parts'
import type { Tool } from './tool'

/** Only says where a comment is wanted. Threads are the workshop's, which loads later. */
export function commentTool({ events }: Pick<Parts, 'events'>): Tool {
  return {
    place: (center) => events.emit('comment', center),
    press: ({ point }) => ({ move() {}, release: () => events.emit('comment', point) }),
  }
}
