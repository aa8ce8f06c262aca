// What the server has last said, and the stream that it says it on.

import { keyed } from './api.js'

export const live = {
  /** @type {Session[] | undefined} */
  sessions: undefined,
  /** @type {Facets} */
  facets: { projects: [], boards: [], tags: [] },
  /** @type {IndexState} */
  index: { done: 0, total: 0, problem: '' },
  /** Why the page may be out of date, or "". */
  trouble: '',
}

/** @type {EventSource | undefined} */
let source
/** @type {string | undefined} */
let followed

/**
 * Follows the events of one project, or of all for "", or none at all.
 * @param {string | undefined} project
 * @param {(kind: 'change' | 'sessions' | 'status') => void} notify
 */
export function follow(project, notify) {
  if (project === followed) return
  source?.close()
  followed = project
  live.sessions = undefined
  if (project === undefined) return

  const stream = (source = new EventSource(keyed('/api/events', { project })))
  /** @param {string} kind @param {(data: unknown) => void} take */
  const on = (kind, take) => stream.addEventListener(kind, (event) => take(JSON.parse(String(event.data))))
  let failure = ''
  on('failure', (data) => (failure = /** @type {{error: string}} */ (data).error))
  on('change', () => notify('change'))
  on('sessions', (data) => {
    live.sessions = /** @type {{sessions: Session[]}} */ (data).sessions
    live.trouble = failure = ''
    notify('sessions')
  })
  on('index', (data) => {
    live.index = /** @type {IndexState} */ (data)
    notify('status')
  })
  stream.addEventListener('error', () => {
    live.trouble = failure || 'the server does not answer'
    // A stream is given up only when it is refused, and a fetch can tell why.
    notify(stream.readyState === EventSource.CLOSED ? 'change' : 'status')
  })
}
