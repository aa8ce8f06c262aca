import { act, submitting } from '../actions.js'
import { explain, get, Refusal, send } from '../api.js'
import { h } from '../dom.js'
import { icon } from '../icons.js'
import { ago, counted, field, originNames, picker, projectChoices, projectLabel } from '../parts.js'
import { go, here, viewAt } from '../route.js'
import { drawerHeader, textFields } from './drawer.js'
import { inferredMark, listOf, priorities, statuses, taskLink, tick, update } from './task-parts.js'

/** @typedef {import('../dom.js').Child} Child */

/** @param {string} id @returns {Promise<Child[]>} all that is known of a task, ready to edit */
export async function taskView(id) {
  try {
    return panel(await get(`/api/tasks/${encodeURIComponent(id)}`))
  } catch (error) {
    if (!(error instanceof Refusal && [400, 404].includes(error.status))) throw error
    return [drawerHeader('Task'), h('p.muted', {}, explain(error))]
  }
}

/** @param {TaskDetail} task @returns {Child[]} */
function panel(task) {
  /** @param {number[]} ids @returns {Task[]} */
  const related = (ids) => ids.flatMap((id) => task.related.find((other) => other.id === id) ?? [])
  const [parent] = related([task.parentId ?? 0])
  return [
    drawerHeader(`Task #${task.id}`, inferredMark(task)),
    parent && h('p.muted.parent', {}, 'Subtask of ', taskLink(parent)),
    choices(task),
    editor(task),
    section(
      'Subtasks',
      list('subtask', task.children),
      oneLine('Add a subtask', 'Add', async (title) => {
        await send('POST', '/api/tasks', { title, parentId: task.id })
        return 'Added a subtask.'
      }),
    ),
    section(
      'Waits for',
      list('blocker', related(task.blockedBy), (blocker) => unblockButton(task, blocker)),
      oneLine('Number of another task', 'Block', (typed) =>
        operate(task, 'block', { blocker: Number(typed.replace('#', '')) }, 'Blocked'),
      ),
    ),
    task.blocks.length > 0 && section('Holds up', list('held', related(task.blocks))),
    section(
      'Comments',
      task.comments.length > 0 && h('ul.comments', {}, task.comments.map(comment)),
      oneLine('Leave a note', 'Comment', (text) => operate(task, 'comment', { text }, 'Commented on')),
    ),
    task.owner === '' &&
      ['open', 'in_progress'].includes(task.status) &&
      section('Take it on', oneLine('Your name', 'Claim', (owner) => operate(task, 'claim', { owner }, 'Claimed'))),
    task.links.length > 0 && section('Sessions', h('ul.links', {}, task.links.map(link))),
    h(
      'footer.muted',
      {},
      h('span', {}, `${originNames[task.origin]} added this `, ago(task.createdAt)),
      task.plans.slice(-1).map((plan) => h('a', { href: viewAt('plans', { plan }) }, 'Timeline')),
      h('button.danger', { onclick: () => remove(task) }, 'Delete'),
    ),
  ]
}

/** @param {Task} task @param {string} operation @param {object} body @param {string} verb @returns {Promise<string>} */
async function operate(task, operation, body, verb) {
  await send('POST', `/api/tasks/${task.id}/${operation}`, body)
  return `${verb} #${task.id}.`
}

/** @param {Task} task @returns {HTMLElement} the fields that are saved as soon as they are chosen */
function choices(task) {
  /** @param {string} label @param {'status' | 'priority' | 'project'} name @param {import('../parts.js').Choice[]} among */
  const choice = (label, name, among) =>
    field(label, picker(label, among, task[name], (value) => act(() => update(task.id, { [name]: value }))))
  return h(
    'div.columns',
    {},
    choice('Status', 'status', statuses),
    choice('Priority', 'priority', priorities),
    choice('Project', 'project', projectChoices('None')),
  )
}

/** @param {Task} task @returns {HTMLElement} */
function editor(task) {
  const save = submitting(({ tags, ...fields }) => update(task.id, tags === undefined ? fields : { ...fields, tags: listOf(tags) }))
  return h('form.editor', { onsubmit: save }, textFields(task), h('p.tools', {}, h('button.primary', {}, 'Save')))
}

/** @param {string} title @param {...Child} content @returns {HTMLElement} */
function section(title, ...content) {
  return h('section', { 'data-key': title }, h('h3.label', {}, title), content)
}

/** @param {string} label @param {string} verb @param {(text: string) => Promise<string>} change @returns {HTMLElement} */
function oneLine(label, verb, change) {
  return h(
    'form.one-line',
    { onsubmit: submitting(({ text = '' }) => change(text)) },
    h('input', { name: 'text', placeholder: label, 'aria-label': label, required: true, autocomplete: 'off', dir: 'auto' }),
    h('button', {}, verb),
  )
}

/** @param {string} place @param {Task[]} tasks @param {(task: Task) => Child} [tool] @returns {Child} */
function list(place, tasks, tool) {
  const rows = tasks.map((task) =>
    h('li', { 'data-key': task.id }, tick(task, place), taskLink(task), inferredMark(task), h('span.muted', {}, `#${task.id}`), tool?.(task)),
  )
  return rows.length > 0 && h('ul.related', {}, rows)
}

/** @param {Task} task @param {Task} blocker @returns {HTMLElement} */
function unblockButton(task, blocker) {
  const onclick = () => act(() => operate(task, 'unblock', { blocker: blocker.id }, 'Unblocked'))
  return h('button.quiet', { onclick, 'aria-label': `Stop waiting for #${blocker.id}` }, icon('close'))
}

/** @param {TaskDetail['comments'][number]} comment @returns {HTMLElement} */
function comment({ at, author, origin, text }) {
  return h('li', {}, h('p.muted', {}, h('b', {}, author || originNames[origin]), ' ', ago(at)), h('p.text', { dir: 'auto' }, text))
}

/** @param {TaskDetail['links'][number]} link @returns {HTMLElement} */
function link({ session, project, role, at }) {
  const address = viewAt('plans', { session, project: '' })
  return h('li.muted', {}, h('a', { href: address }, h('code', {}, session.slice(0, 8))), `${role} it`, projectLabel(project), ago(at))
}

/** @param {Task} task */
async function remove(task) {
  const subtasks = task.subtasks > 0 ? ` and its ${counted(task.subtasks, 'subtask')}` : ''
  if (!confirm(`Delete “${task.title}”${subtasks}? This cannot be undone.`)) return
  await act(async () => {
    await send('DELETE', `/api/tasks/${task.id}`)
    go(here({ task: '' }), 'replaceState')
    return `Deleted #${task.id}.`
  })
}
