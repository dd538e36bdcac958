import { SavedItem, type ItemStore } from '../storage/saved-items'
import type { Team } from './team'

/** A team's library. */
export function teamItems(team: Team): ItemStore {
  const shelf = team.shelf('library', SavedItem)
  return {
    all: async () => shelf.all(),
    async put(id, item, pictures) {
      if (pictures) await team.pictures.keep(`library ${id}`, [...pictures.values()])
      shelf.set(id, item)
    },
    picture: (_, hash) => team.pictures.load(hash),
    async delete(id) {
      shelf.delete(id)
      await team.pictures.release(`library ${id}`)
    },
  }
}
