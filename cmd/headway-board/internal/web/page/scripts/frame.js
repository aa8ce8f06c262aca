// What stands around every view: the top bar, the banner and the tab's title.

import { explain } from './api.js'
import { byId, h, morph } from './dom.js'
import { icon } from './icons.js'
import { live } from './live.js'
import { counted, picker, projectChoices } from './parts.js'
import { go, param, viewAt } from './route.js'
import { filtered } from './views/tasks.js'

const titles = {
  sessions: 'Sessions',
  tasks: 'Tasks',
  activity: 'Activity',
  plans: 'Plans',
  pace: 'Pace',
  settings: 'Settings',
}

/** @typedef {keyof typeof titles} ViewName */

const names = /** @type {ViewName[]} */ (Object.keys(titles))

/** @returns {ViewName} */
export function currentView() {
  return names.find((name) => name === param('view')) ?? 'sessions'
}

let dismissedProblem = ''

/** Draws the frame from what the server last said. */
export function drawFrame() {
  const waiting = live.sessions?.filter((session) => session.state === 'waiting') ?? []
  document.title = `${waiting.length > 0 ? `(${waiting.length}) ` : ''}${titles[currentView()]} · Headway`
  morph(byId('announcer'), [waiting.map((session) => `${session.projectName} ${session.label}.`).join(' ')])
  morph(byId('top'), [
    h('a.brand', { href: viewAt('sessions') }, h('img', { src: '/page/icon.svg', alt: '' }), 'Headway'),
    h('nav', { 'aria-label': 'Views' }, names.map((name) => tab(name, name === 'sessions' ? waiting.length : 0))),
    picker('Project', projectChoices('All projects'), param('project'), chooseProject),
  ])
  morph(byId('banner'), banners())
}

/** @param {string} project */
function chooseProject(project) {
  go(currentView() === 'tasks' ? filtered({ project }) : viewAt(currentView(), { project }))
}

/** @param {ViewName} name @param {number} waiting @returns {HTMLElement} */
function tab(name, waiting) {
  return h(
    'a',
    { href: viewAt(name), 'aria-current': name === currentView() && 'page' },
    icon(name),
    titles[name],
    waiting > 0 && h('span.badge', {}, String(waiting), h('span.unseen', {}, ' waiting for you')),
  )
}

/** @returns {import('./dom.js').Child[]} */
function banners() {
  const { done, total, problem } = live.index
  const dismiss = () => {
    dismissedProblem = problem
    drawFrame()
  }
  return [
    live.trouble !== '' && h('p.banner.warn', { role: 'alert' }, `Not live. ${explain(live.trouble)}`),
    problem !== dismissedProblem &&
      h('p.banner.warn', { 'data-key': 'problem' }, `Left out: ${problem}`, h('button', { onclick: dismiss }, 'Dismiss')),
    done < total &&
      h('label.banner', {}, `Reading ${counted(total, 'transcript')}, the live ones first`, h('progress', { value: done, max: total })),
  ]
}
