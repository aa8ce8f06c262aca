import { get } from '../api.js'
import { h } from '../dom.js'
import { empty, heading, originNames, pageQuery, pager, projectLabel } from '../parts.js'
import { here } from '../route.js'

const pageSize = 60
const dayFormat = new Intl.DateTimeFormat(undefined, { dateStyle: 'full' })
const clockFormat = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' })

/** @returns {Promise<import('../dom.js').Child[]>} what happened to tasks, a day at a time */
export async function activityView() {
  /** @type {{activity: ActivityEntry[]}} */
  const { activity } = await get('/api/activity', pageQuery(pageSize))
  const entries = activity.slice(0, pageSize)
  const days = [...new Set(entries.map(dayOf))].map((day) =>
    h(
      'section',
      { 'data-key': day },
      h('h2.label', {}, day),
      h('ol.card.rows', {}, entries.filter((entry) => dayOf(entry) === day).map(row)),
    ),
  )
  return [
    heading('Activity', 'Every change to a task, the latest first.'),
    ...days,
    days.length === 0 && empty('activity', 'Nothing has happened yet', 'When you or Claude add, start or finish a task, it shows here at once.'),
    pager('page', activity.length > pageSize),
  ]
}

/** @param {ActivityEntry} entry @returns {string} */
function dayOf(entry) {
  return dayFormat.format(new Date(entry.at))
}

/** @param {ActivityEntry} entry @returns {HTMLElement} */
function row({ at, taskId, title, project, action, detail, origin, actor }) {
  return h(
    'li.entry',
    { 'data-key': `${at} ${taskId} ${action}`, 'data-action': action },
    h('time.muted', { datetime: at }, clockFormat.format(new Date(at))),
    h(
      'p',
      {},
      h('span.muted', {}, h('bdi', {}, actor ?? originNames[origin]), action === 'commented' ? ' commented on ' : ` ${action} `),
      taskId === undefined ? h('bdi', {}, title) : h('a.title', { href: here({ task: taskId }), dir: 'auto' }, title),
      detail !== undefined && h('span.muted', {}, ' · ', h('bdi', {}, detail)),
    ),
    projectLabel(project),
  )
}
