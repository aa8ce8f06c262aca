// The address holds the view, its filters and the open task, so that any of
// them can be reloaded, bookmarked and gone back to.

import { address } from './api.js'

/** @typedef {import('./api.js').Query} Query */

/** @param {string} name @returns {string} the parameter, or "" */
export function param(name) {
  return new URLSearchParams(location.search).get(name) ?? ''
}

/** @param {Query} changes @returns {string} the present address, changed */
export function here(changes) {
  return address('/', { ...Object.fromEntries(new URLSearchParams(location.search)), ...changes })
}

/** @param {string} view @param {Query} [query] @returns {string} a view's address, in the same project */
export function viewAt(view, query = {}) {
  return address('/', { view: view === 'sessions' ? '' : view, project: param('project'), ...query })
}

/** @param {string} url @param {'pushState' | 'replaceState'} [how] */
export function go(url, how = 'pushState') {
  history[how](null, '', url)
  dispatchEvent(new PopStateEvent('popstate'))
}

/** Follows a plain click on a link to another view, without loading the page again. @param {MouseEvent} event */
export function followLink(event) {
  const href = event.target instanceof Element ? event.target.closest('a')?.getAttribute('href') : undefined
  if (href?.startsWith('/') && !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
    event.preventDefault()
    go(href)
  }
}
