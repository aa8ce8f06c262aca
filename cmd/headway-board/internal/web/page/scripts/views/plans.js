import { get } from '../api.js'
import { h } from '../dom.js'
import { ago, empty, heading, pageQuery, pager, projectLabel, stepTitle } from '../parts.js'
import { here, param, viewAt } from '../route.js'

/** @typedef {import('../dom.js').Child} Child */

const pageSize = 8

/** @returns {Promise<Child[]>} each plan's steps and estimates, on an axis of working time */
export async function plansView() {
  /** @type {{plans: Timeline[]}} */
  const { plans } = param('plan')
    ? { plans: [await get(`/api/plans/${encodeURIComponent(param('plan'))}`)] }
    : await get('/api/plans', { ...pageQuery(pageSize), session: param('session') })
  const narrowed = param('plan') !== '' || param('session') !== ''
  return [
    heading(
      'Plans',
      'What each step took, and what the estimate said along the way. Time spent waiting for you is left out.',
      narrowed && h('a.button', { href: viewAt('plans') }, 'All plans'),
    ),
    ...plans.slice(0, pageSize).map(card),
    plans.length === 0 &&
      empty('plans', narrowed ? 'This session has no plan' : 'No plans yet', 'A timeline begins when Claude keeps a todo list or you approve a plan.'),
    pager('page', plans.length > pageSize),
  ]
}

/** @param {Timeline} plan @returns {HTMLElement} */
function card(plan) {
  /** @param {number} from @param {number} [to] @returns {{style: string}} */
  const at = (from, to = from) => ({ style: `--from: ${Math.min(1, from / plan.axisMs)}; --to: ${Math.min(1, to / plan.axisMs)}` })
  /** @param {...(Child | Child[])} marks @returns {HTMLElement} */
  const track = (...marks) =>
    h('span.track', { 'aria-hidden': 'true' }, ...marks, plan.finishedAt !== undefined && h('i.end', at(plan.elapsedMs)))

  const steps = plan.steps.map((step, i) => {
    const { fromMs = 0, toMs = 0, time = '' } = plan.bars[i] ?? {}
    const figure = time === '' && step.state === 'completed' ? 'not timed' : time
    const drawn = toMs > fromMs || step.state === 'in_progress'
    return h('li', {}, stepTitle(step), track(drawn && h('i.bar', { ...at(fromMs, toMs), 'data-state': step.state })), h('span.figure', {}, figure))
  })
  const guesses = plan.guesses.map((guess) =>
    h(
      'li',
      { 'data-missed': guess.missed },
      h('span.said', {}, h('span.muted', {}, guess.when), ' ', guess.said),
      track(
        h('i.range', { ...at(guess.lowMs, guess.highMs), 'data-cut': guess.highMs > plan.axisMs }),
        guess.bestMs <= plan.axisMs && h('i.best', at(guess.bestMs)),
      ),
      h('span.figure', {}, guess.outcome, guess.missed && h('b', {}, ' missed')),
    ),
  )
  const ticks = plan.ticks.map(({ atMs, label }) => h('span', at(atMs), label))
  return h(
    'article.card.plan',
    { 'data-key': plan.id },
    header(plan),
    plan.elapsedMs > 0 && h('div.axis', { 'aria-hidden': 'true' }, h('span.track', {}, ticks)),
    h('ol', { 'aria-label': 'Steps' }, steps),
    guesses.length > 0 && [legend(plan), h('ol', { 'aria-label': 'Estimates' }, guesses)],
  )
}

/** @param {Timeline} plan @returns {HTMLElement} */
function header({ taskId, title, summary, project, startedAt }) {
  return h(
    'header',
    {},
    h('h2', { dir: 'auto' }, taskId === undefined ? title : h('a.title', { href: here({ task: taskId }) }, title)),
    h('p.muted.meta', {}, projectLabel(project), ago(startedAt)),
    h('p.muted.summary', {}, summary),
  )
}

/** @param {Timeline} plan @returns {HTMLElement} */
function legend(plan) {
  /** @param {string} mark @param {string} meaning */
  const key = (mark, meaning) => h('span.muted', { 'aria-hidden': 'true' }, h(mark), meaning)
  return h(
    'div.legend',
    {},
    h('h3.label', {}, 'Estimates'),
    key('i.range', 'likely end'),
    key('i.best', 'best guess'),
    plan.finishedAt !== undefined && key('i.end', 'real end'),
  )
}
