import { Signs } from '../../workshop/signs'
import type { Leading } from '../../workshop/leading/leading'
import type { WorkshopHost } from '../chrome/workshop-host'
import { startLeading } from '../leading/start'
import { startWorking } from '../working/start'

/** A board whose visitors come and go takes no part in votes or private writing. */
export function startWorkshop(host: WorkshopHost, { takesPart = true } = {}): Leading {
  const signs = new Signs(host.sharing, Date.now)
  const leading = startLeading(host, signs)
  if (takesPart) startWorking(host, signs)
  return leading
}
