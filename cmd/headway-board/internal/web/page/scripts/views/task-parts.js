// How a task looks wherever it is listed.

import { act } from '../actions.js'
import { send } from '../api.js'
import { h } from '../dom.js'
import { icon } from '../icons.js'
import { here } from '../route.js'

/** @typedef {import('../dom.js').Child} Child */

/** @type {[Status, string][]} */
export const statuses = [['in_progress', 'In Progress'], ['open', 'Open'], ['blocked', 'Blocked'], ['done', 'Done']]

/** @type {[Priority, string][]} */
export const priorities = [['high', 'High'], ['medium', 'Medium'], ['low', 'Low']]

/** @param {number} id @param {object} patch @returns {Promise<string>} what to say of it */
export async function update(id, patch) {
  await send('PATCH', `/api/tasks/${id}`, patch)
  return `Saved #${id}.`
}

/** @param {string} typed @returns {string[]} the items between its commas */
export function listOf(typed) {
  return typed.split(',').map((item) => item.trim()).filter(Boolean)
}

/** @param {Task} task @param {string} place which keeps ids apart @returns {HTMLElement} a button that completes it, or reopens it */
export function tick(task, place) {
  const done = task.status === 'done'
  const toggle = async () => {
    await update(task.id, { status: done ? 'open' : 'done' })
    return `${done ? 'Reopened' : 'Completed'} #${task.id}.`
  }
  const label = `${done ? 'Reopen' : 'Complete'} ${task.title}`
  return h(
    'button.tick',
    { id: `${place}-tick-${task.id}`, 'data-status': task.status, 'aria-label': label, title: label, onclick: () => act(toggle) },
    icon('check'),
  )
}

/** @param {Task} task @returns {HTMLElement} */
export function taskLink(task) {
  return h('a.title', { href: here({ task: task.id }), dir: 'auto' }, task.title)
}

/** @param {{origin: TaskOrigin}} made @returns {Child} */
export function inferredMark({ origin }) {
  return origin === 'inferred' && h('span.chip.inferred', { title: 'A model inferred this from a conversation. It may be wrong.' }, 'inferred')
}
