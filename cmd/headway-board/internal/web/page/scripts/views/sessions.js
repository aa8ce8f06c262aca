import { h } from '../dom.js'
import { live } from '../live.js'
import { ago, counted, empty, heading, stepTitle } from '../parts.js'
import { param, viewAt } from '../route.js'

/** @typedef {import('../dom.js').Child} Child */

/** @returns {Child[]} the running sessions, in the server's order, and then the earlier ones */
export function sessionsView() {
  if (!live.sessions) return []
  const running = live.sessions.filter((session) => session.state !== 'ended')
  const ended = live.sessions.filter((session) => session.state === 'ended')
  return [
    heading('Sessions', 'Those that need you come first, then whichever lands next.', ...tally(running)),
    running.length > 0
      ? h('div.sessions', {}, running.map(card))
      : empty(
          'sessions',
          ended.length > 0 ? 'Nothing is running' : 'No sessions yet',
          `Start Claude Code in ${param('project') ? 'this' : 'any'} project and it appears here, with its plan. There is nothing to set up.`,
        ),
    ended.length > 0 && h('section', {}, h('h2.label', {}, 'Earlier'), h('ul.card.rows', {}, ended.map(row))),
  ]
}

/** @param {Session[]} sessions @returns {HTMLElement[]} how many are in each state */
function tally(sessions) {
  return [...new Map(sessions.map(({ state, label }) => [state, label]))].map(([state, label]) => {
    const count = sessions.filter((session) => session.state === state).length
    return h('span.pill', { 'data-state': state }, `${label} · ${count}`)
  })
}

/** @param {Session} session @returns {HTMLElement} */
function card(session) {
  return h(
    'article.card.session',
    { 'data-key': session.id, 'data-state': session.state },
    h(
      'header',
      {},
      h('h2', { title: session.project }, h('bdi', {}, session.projectName)),
      h('span.pill', { 'data-state': session.state }, session.label),
      session.title !== '' && h('bdi.muted.about', {}, session.title),
    ),
    session.plans.length > 0 ? session.plans.map(planPart) : linePart(session.line),
    session.lanes.length > 0 && h('div.lanes', {}, session.lanes.map((spans) => h('p', {}, styled(spans)))),
    h(
      'footer.muted',
      {},
      h('span', {}, 'Active ', ago(session.activeAt)),
      h('a', { href: viewAt('plans', { session: session.id }), id: `timeline-${session.id}` }, 'Timeline'),
    ),
  )
}

/** @param {LivePlan} plan @returns {HTMLElement} */
function planPart(plan) {
  /** @param {number} count @param {string} kind @returns {Child} */
  const others = (count, kind) => count > 0 && h('li.muted.others', { 'data-key': kind }, counted(count, `${kind} step`))
  const steps = plan.steps.map((step) =>
    h('li', {}, stepTitle(step), h('span.muted', {}, step.owner && `@${step.owner} `, step.time)),
  )
  return h(
    'div.live-plan',
    {},
    linePart(plan.line),
    h('div.outlook', {}, plan.outlook.map((spans) => h('p', {}, styled(spans)))),
    steps.length > 0 && h('ol.steps', {}, others(plan.earlier, 'earlier'), steps, others(plan.later, 'more')),
  )
}

/** @param {Line} line @returns {HTMLElement} */
function linePart(line) {
  const cells = line.bar.map((tone, i) => h('i', { 'data-tone': tone, 'data-filled': i < line.filled }))
  return h(
    'div.line',
    { role: 'img', 'aria-label': line.spoken },
    h('span.head', {}, styled(line.head)),
    cells.length > 0 && h('span.cells', {}, cells),
    line.tail.length > 0 && h('span.tail', {}, styled(line.tail)),
  )
}

/** @param {Span[]} spans @returns {HTMLElement[]} */
function styled(spans) {
  return spans.map((span) => h(span.bold ? 'b' : 'span', { 'data-tone': span.tone }, span.text))
}

/** @param {Session} session @returns {HTMLElement} */
function row(session) {
  return h(
    'li.ended',
    { 'data-key': session.id },
    h(
      'a',
      { href: viewAt('plans', { session: session.id }), title: session.project },
      h('b', {}, h('bdi', {}, session.projectName)),
      ' ',
      h('bdi.muted', {}, session.title),
    ),
    linePart(session.line),
    ago(session.activeAt),
  )
}
