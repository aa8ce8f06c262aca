import { submitting } from '../actions.js'
import { send } from '../api.js'
import { h } from '../dom.js'
import { field, options, projectChoices } from '../parts.js'
import { go, here, param } from '../route.js'
import { drawerHeader, textFields } from './drawer.js'
import { listOf, priorities, statuses } from './task-parts.js'

/** @returns {import('../dom.js').Child[]} a form for a task in the project and on the board that are shown */
export function newTaskView() {
  return [
    drawerHeader('New task'),
    h(
      'form.editor',
      { onsubmit: submitting(add) },
      textFields({ title: '', notes: '', tags: [], owner: '', board: param('board') }),
      h(
        'div.columns',
        {},
        field('Status', h('select', { name: 'status' }, options(statuses, 'open'))),
        field('Priority', h('select', { name: 'priority' }, options(priorities, 'medium'))),
        field('Project', h('select', { name: 'project' }, options(projectChoices('None'), param('project')))),
      ),
      h('p.tools', {}, h('button.primary', {}, 'Add task')),
    ),
  ]
}

/** @param {Record<string, string>} fields @returns {Promise<string>} */
async function add({ tags = '', ...fields }) {
  /** @type {Task} */
  const task = await send('POST', '/api/tasks', { board: param('board'), ...fields, tags: listOf(tags) })
  go(here({ task: '' }), 'replaceState')
  return `Added #${task.id}.`
}
