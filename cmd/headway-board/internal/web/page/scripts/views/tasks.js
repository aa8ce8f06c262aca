import { act } from '../actions.js'
import { get, send } from '../api.js'
import { h, valueOf } from '../dom.js'
import { icon } from '../icons.js'
import { live } from '../live.js'
import { ago, counted, empty, heading, pageNumber, pager, picker, projectLabel, projectName } from '../parts.js'
import { go, here, param, viewAt } from '../route.js'
import { inferredMark, priorities, statuses, taskLink, tick } from './task-parts.js'

/** @typedef {import('../dom.js').Child} Child */
/** @typedef {import('../parts.js').Choice} Choice */

const pageSize = 30
const filterNames = ['q', 'status', 'priority', 'tag', 'board']

/** @param {import('../api.js').Query} changes @returns {string} the address with other filters, at the first page */
export function filtered(changes) {
  return here({ ...Object.fromEntries(statuses.map(([status]) => [status, ''])), ...changes })
}

/** @returns {boolean} whether the filters look for particular tasks, which may be subtasks */
function isSeeking() {
  return ['q', 'priority', 'tag'].some((name) => param(name) !== '')
}

/** @returns {Promise<Child[]>} the tasks that pass the filters, by status */
export async function tasksView() {
  const shown = statuses.filter(([status]) => ['', status].includes(param('status')))
  const groups = await Promise.all(shown.map(async ([status, label]) => ({ status, label, page: await load(status) })))
  const add = h('a.button.primary', { href: here({ task: 'new' }), 'aria-keyshortcuts': 'n' }, icon('plus'), 'New task')
  return [
    heading('Tasks', 'Claude’s plans and your own tasks. They outlive their sessions.', add),
    filters(),
    groups.some(({ page }) => page.total > 0)
      ? h('div.groups', {}, groups.map(({ status, label, page }) => group(status, label, page)))
      : nothing(),
  ]
}

/** @param {Status} status @returns {Promise<TaskPage>} */
function load(status) {
  return get('/api/tasks', {
    ...Object.fromEntries([...filterNames, 'project'].map((name) => [name, param(name)])),
    status,
    top: !isSeeking() && param('subtasks') === '',
    recent: true,
    limit: pageSize,
    offset: (pageNumber(status) - 1) * pageSize,
  })
}

/** @returns {boolean} */
function isFiltered() {
  return filterNames.some((name) => param(name) !== '')
}

/** @returns {HTMLElement} */
function nothing() {
  if (isFiltered()) return empty('search', 'No task matches', 'Try fewer words, or ', h('a', { href: viewAt('tasks') }, 'clear the filters'), '.')
  return empty('tasks', 'No tasks yet', 'When Claude keeps a todo list or you approve a plan, it appears here. Press ', h('kbd', {}, 'n'), ' to add your own.')
}

/** @returns {HTMLElement} */
function filters() {
  /** @param {string} name @param {string} label @param {Choice[]} choices @returns {HTMLElement} */
  const by = (name, label, choices) =>
    picker(label, [['', `Any ${name}`], ...choices], param(name), (value) => go(filtered({ [name]: value })))
  /** @param {{name: string}[]} facets @returns {Choice[]} */
  const named = (facets) => facets.map(({ name }) => [name, name])
  return h(
    'div.filters',
    { role: 'search' },
    h('div.search', {}, icon('search'), searchBox(), h('kbd', { 'aria-hidden': 'true' }, '/')),
    by('status', 'Status', statuses),
    by('priority', 'Priority', priorities),
    by('tag', 'Tag', named(live.facets.tags)),
    (live.facets.boards.length > 1 || param('board') !== '') && by('board', 'Board', named(live.facets.boards)),
    !isSeeking() &&
      picker('Subtasks', [['', 'Without subtasks'], ['1', 'With subtasks']], param('subtasks'), (subtasks) => go(filtered({ subtasks }))),
    isFiltered() && h('a', { href: viewAt('tasks') }, 'Clear filters'),
  )
}

/** @returns {HTMLElement} */
function searchBox() {
  return h('input', {
    id: 'search',
    type: 'search',
    dir: 'auto',
    placeholder: 'Search titles, notes and comments',
    'aria-label': 'Search tasks',
    'aria-keyshortcuts': '/',
    value: param('q'),
    'data-value': param('q'),
    oninput: (event) => go(filtered({ q: valueOf(event) }), param('q') === '' ? 'pushState' : 'replaceState'),
  })
}

/** @param {Status} status @param {string} label @param {TaskPage} page @returns {HTMLElement} */
function group(status, label, page) {
  const more = page.atLeast ? page.tasks.length === pageSize : pageNumber(status) * pageSize < page.total
  const count = page.total.toLocaleString() + (page.atLeast ? '+' : '')
  // Clearing goes by project and board alone, so it is not offered beside other filters.
  const clearable = status === 'done' && page.total > 0 && !isSeeking()
  return h(
    'section.group',
    { 'data-key': status, 'data-status': status },
    h('header', {}, h('h2', {}, label, ' ', h('span.muted', {}, count)), clearable && h('button.quiet', { onclick: clearFinished }, 'Clear')),
    page.tasks.length > 0 ? h('ul', {}, page.tasks.map(card)) : h('p.muted.none', {}, 'Nothing here'),
    pager(status, more),
  )
}

async function clearFinished() {
  const [project, board] = [param('project'), param('board')]
  const where = `${project ? `in ${projectName(project)}` : 'in all projects'}${board && `, on the board ${board}`}`
  if (!confirm(`Delete every finished task and subtask ${where}? This cannot be undone.`)) return
  await act(async () => {
    /** @type {{cleared: number}} */
    const { cleared } = await send('POST', '/api/tasks/clear', { project, board })
    return `Cleared ${counted(cleared, 'finished task')}.`
  })
}

/** @param {Task} task @returns {HTMLElement} */
function card(task) {
  const waiting = task.status === 'blocked' && task.blockedBy.length > 0
  return h(
    'li.card.task',
    { 'data-key': task.id },
    tick(task, 'board'),
    taskLink(task),
    task.subtasks > 0 &&
      h(
        'p.share.muted',
        {},
        h('progress', { value: task.subtasksDone, max: task.subtasks, 'aria-label': 'Subtasks done' }),
        `${task.subtasksDone}/${task.subtasks}`,
      ),
    h(
      'p.chips',
      {},
      task.priority !== 'medium' && h('span.chip', { 'data-priority': task.priority }, `${task.priority} priority`),
      inferredMark(task),
      waiting && h('span.chip', {}, `waits for #${task.blockedBy.join(', #')}`),
      task.owner !== '' && h('bdi.chip', {}, `@${task.owner}`),
      task.board !== 'default' && h('bdi.chip', {}, `on ${task.board}`),
      task.tags.map((tag) => h('a.chip.tag', { href: filtered({ tag }), dir: 'auto' }, tag)),
    ),
    h(
      'p.meta.muted',
      {},
      h('span', {}, `#${task.id}`, task.parentId !== undefined && ` in #${task.parentId}`),
      projectLabel(task.project),
      ago(task.updatedAt),
    ),
  )
}
