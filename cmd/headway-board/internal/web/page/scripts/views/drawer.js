// What a task's panel and a new task's have in common.

import { h } from '../dom.js'
import { icon } from '../icons.js'
import { live } from '../live.js'
import { field } from '../parts.js'
import { here } from '../route.js'

/** @typedef {import('../dom.js').Child} Child */

/** @param {string} title @param {...Child} marks @returns {HTMLElement} */
export function drawerHeader(title, ...marks) {
  return h(
    'header',
    {},
    h('h2', { id: 'drawer-title' }, title),
    marks,
    h('a.button.quiet.close', { href: here({ task: '' }), 'aria-label': 'Close' }, icon('close')),
  )
}

/** @param {Pick<Task, 'title' | 'notes' | 'tags' | 'owner' | 'board'>} task @returns {HTMLElement[]} */
export function textFields({ title, notes, tags, owner, board }) {
  return [
    field('Title', h('input', { name: 'title', value: title, required: true, autofocus: title === '', autocomplete: 'off', dir: 'auto' })),
    field('Notes', h('textarea', { name: 'notes', rows: 3, dir: 'auto' }, notes)),
    h(
      'div.columns',
      {},
      field('Tags', h('input', { name: 'tags', value: tags.join(', '), placeholder: 'api, docs' })),
      field('Owner', h('input', { name: 'owner', value: owner, placeholder: 'Nobody' })),
      field('Board', h('input', { name: 'board', value: board, placeholder: 'default', list: 'boards' })),
    ),
    h('datalist', { id: 'boards' }, live.facets.boards.map(({ name }) => h('option', { value: name }))),
  ]
}
