import { get } from '../api.js'
import { h } from '../dom.js'
import { counted, empty, heading, projectName } from '../parts.js'
import { param, viewAt } from '../route.js'

/** @returns {Promise<import('../dom.js').Child[]>} how fast each project's plans go, and how good the estimates were */
export async function paceView() {
  /** @type {{projects: Pace[]}} */
  const { projects } = await get('/api/pace', { project: param('project') })
  const measured = projects.filter((pace) => pace.finished > 0)
  const others = projects.length - measured.length
  return [
    heading('Pace', 'From finished plans. A range aims to hold the real end 80% of the time.'),
    measured.length > 0
      ? h('div.paces', {}, measured.map(card))
      : empty('pace', 'No finished plan yet', 'Once Claude finishes a todo list, this shows how long its steps take and how good the estimates were.'),
    measured.length > 0 && others > 0 && h('p.muted', {}, `No plan has finished yet in ${counted(others, 'other project')}.`),
  ]
}

/** @param {Pace} pace @returns {HTMLElement} */
function card(pace) {
  /** @param {string} name @param {string} value @param {string} note */
  const figure = (name, value, note) => h('div', {}, h('dt.muted', {}, name), h('dd', {}, h('b', {}, value || 'Not timed'), h('span.muted', {}, note)))
  /** @param {string} name @param {number} hits */
  const score = (name, hits) =>
    h('label.score', {}, name, h('b', {}, `${Math.round((100 * hits) / pace.forecasts)}%`), h('progress', { value: hits, max: pace.forecasts }))
  return h(
    'article.card.pace',
    { 'data-key': pace.project },
    h('h2', { title: pace.project }, h('a.title', { href: viewAt('plans', { project: pace.project }), dir: 'auto' }, projectName(pace.project))),
    h('p.muted', {}, `${pace.finished} of ${counted(pace.plans, 'plan')} finished, in ${counted(pace.sessions, 'session')}`),
    h('dl', {}, figure('A typical step', pace.stepText, pace.spreadText && `most take ${pace.spreadText}`), figure('A typical plan', pace.planText, 'of working time')),
    pace.forecasts > 0 && [
      score('End within the range', pace.inRange),
      score('Guess within a factor of two', pace.within2x),
      h('p.muted', {}, `${counted(pace.forecasts, 'estimate')} · ${pace.verdict}`),
    ],
  )
}
