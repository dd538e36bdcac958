import type { FromWorker } from './messages'

// All of it is fetched now, since the server may be gone when a part is first needed.
import('./visit-in-worker')
  .then(({ visitInWorker }) => visitInWorker())
  .catch(() => postMessage({ type: 'failed' } satisfies FromWorker))
