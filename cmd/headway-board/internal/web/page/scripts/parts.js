// The pieces that several views are made of.

import { h, valueOf } from './dom.js'
import { icon } from './icons.js'
import { live } from './live.js'
import { here, param } from './route.js'

/** @typedef {import('./dom.js').Child} Child */
/** @typedef {[value: string, label: string]} Choice */

/** @type {Record<TaskOrigin, string>} */
export const originNames = { person: 'You', tool: 'Claude', transcript: 'Claude', inferred: 'Inference' }

/** @param {string} title @param {string} about @param {...Child} tools @returns {HTMLElement} */
export function heading(title, about, ...tools) {
  return h('div.heading', {}, h('div', {}, h('h1', {}, title), h('p.muted', {}, about)), h('div.tools', {}, tools))
}

/** @param {import('./icons.js').IconName} picture @param {string} title @param {...Child} advice @returns {HTMLElement} */
export function empty(picture, title, ...advice) {
  return h('div.empty', {}, icon(picture), h('h2', {}, title), h('p.muted', {}, advice))
}

/** @param {number} count @param {string} noun @returns {string} */
export function counted(count, noun) {
  return `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`
}

/** @param {string} root @returns {string} */
export function projectName(root) {
  return live.facets.projects.find((project) => project.root === root)?.name ?? root
}

/** @param {string} root @returns {Child} */
export function projectLabel(root) {
  return root !== '' && h('bdi.project', { title: root }, projectName(root))
}

/** @param {string} none what to call no project @returns {Choice[]} */
export function projectChoices(none) {
  const { projects } = live.facets
  /** @param {string} name */
  const isShared = (name) => projects.filter((project) => project.name === name).length > 1
  /** @type {Choice[]} */
  const choices = projects.map(({ root, name }) => [root, isShared(name) ? `${name} (${root})` : name])
  return [['', none], ...choices.toSorted((a, b) => a[1].localeCompare(b[1]))]
}

/** @param {Choice[]} choices @param {string} chosen which is offered even if it is not among them @returns {HTMLElement[]} */
export function options(choices, chosen) {
  /** @type {Choice[]} */
  const all = choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen, chosen]]
  return all.map(([value, label]) => h('option', { value, selected: value === chosen, 'data-key': value }, label))
}

/**
 * A select that acts at once, and always shows what is in force.
 * @param {string} label @param {Choice[]} choices @param {string} chosen @param {(value: string) => unknown} choose
 * @returns {HTMLElement}
 */
export function picker(label, choices, chosen, choose) {
  return h(
    'select',
    { 'aria-label': label, 'data-key': label, 'data-value': chosen, onchange: (event) => choose(valueOf(event)) },
    options(choices, chosen),
  )
}

/** @param {string} label @param {HTMLElement} control @returns {HTMLElement} */
export function field(label, control) {
  return h('label.field', {}, h('span', {}, label), control)
}

const relative = new Intl.RelativeTimeFormat('en', { style: 'narrow' })

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const minutesIn = [['year', 525_600], ['month', 43_200], ['day', 1440], ['hour', 60], ['minute', 1]]

/** @param {string} at @returns {HTMLElement} how long ago that was */
export function ago(at) {
  const minutes = (Date.now() - Date.parse(at)) / 60_000
  const unit = minutesIn.find(([, size]) => minutes >= size)
  const text = unit ? relative.format(-Math.floor(minutes / unit[1]), unit[0]) : 'just now'
  return h('time', { datetime: at, title: new Date(at).toLocaleString() }, text)
}

/** @type {Record<StepState, string>} */
const stepWords = { pending: 'To do: ', in_progress: 'In progress: ', completed: 'Done: ' }

/** @param {{title: string, depth: number, state: StepState}} step @returns {HTMLElement} */
export function stepTitle({ title, depth, state }) {
  return h(
    'span.step',
    { 'data-state': state, style: `--depth: ${depth}`, title },
    h('span.mark', {}, state === 'completed' && icon('check'), h('span.unseen', {}, stepWords[state])),
    h('bdi', {}, title),
  )
}

/** @param {string} name of the parameter that holds a page's number @returns {number} counted from 1 */
export function pageNumber(name) {
  return Math.max(1, Number.parseInt(param(name), 10) || 1)
}

/** @param {string} name of the parameter @param {boolean} more whether a page follows @returns {Child} */
export function pager(name, more) {
  const page = pageNumber(name)
  return (
    (page > 1 || more) &&
    h(
      'p.pager',
      {},
      page > 1 && h('a.button', { href: here({ [name]: page > 2 && page - 1 }), rel: 'prev', 'data-key': 'prev' }, 'Newer'),
      h('span.muted', {}, `Page ${page}`),
      more && h('a.button', { href: here({ [name]: page + 1 }), rel: 'next', 'data-key': 'next' }, 'Older'),
    )
  )
}

/**
 * @param {number} size of a page
 * @returns {import('./api.js').Query} the present page and one item more, which tells whether another follows
 */
export function pageQuery(size) {
  return { project: param('project'), limit: size + 1, offset: (pageNumber('page') - 1) * size }
}
