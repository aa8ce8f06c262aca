// Draws the view that the address names, and again whenever it may have changed.

import { afterEachChange, mayLeave } from './actions.js'
import { explain, get, keepKey, Refusal } from './api.js'
import { byId, h, morph } from './dom.js'
import { currentView, drawFrame } from './frame.js'
import { follow, live } from './live.js'
import { empty } from './parts.js'
import { followLink, go, here, param, viewAt } from './route.js'
import { activityView } from './views/activity.js'
import { newTaskView } from './views/new-task.js'
import { paceView } from './views/pace.js'
import { plansView } from './views/plans.js'
import { sessionsView } from './views/sessions.js'
import { settingsView } from './views/settings.js'
import { taskView } from './views/task.js'
import { tasksView } from './views/tasks.js'

/** @typedef {import('./dom.js').Child} Child */

const views = {
  sessions: sessionsView,
  tasks: tasksView,
  activity: activityView,
  plans: plansView,
  pace: paceView,
  settings: settingsView,
}

const drawer = /** @type {HTMLDialogElement} */ (byId('drawer'))
let lockedOut = false

/** @param {Child[]} content */
function show(content) {
  morph(byId('view'), [h('div', { 'data-key': currentView(), 'data-view': currentView() }, content)])
}

function lockOut() {
  lockedOut = true
  follow(undefined, hear)
  drawer.close()
  morph(byId('top'), [])
  morph(byId('banner'), [])
  const advice = ['The board opens only through the link that ', h('code', {}, 'headway-board serve'), ' prints. It is new on each run.']
  show([empty('lock', 'Open the link from your terminal', ...advice)])
}

/** @param {unknown} error which kept the view from being drawn */
function drawFailure(error) {
  const status = error instanceof Refusal ? error.status : undefined
  if (status === 401) {
    lockOut()
    return
  }
  drawFrame()
  // With no server, what is on screen is the best there is, and the banner says so.
  if (status === 0) return
  const restart = h('a', { href: viewAt(currentView(), { project: '' }) }, 'Start over')
  show([empty('warning', 'This cannot be shown', explain(error), ' ', restart)])
}

async function draw() {
  if (lockedOut) return
  const { search } = location
  live.facets = await get('/api/facets')
  const task = param('task')
  const [content, panel] = await Promise.all([
    views[currentView()](),
    task === 'new' ? newTaskView() : task !== '' && taskView(task),
  ])
  if (search !== location.search) return // another drawing is on its way
  drawFrame()
  show(currentView() === 'sessions' ? sessionsView() : content)
  morph(byId('drawer-body'), [panel && h('div', { 'data-key': task }, panel)])
  if (!panel) drawer.close()
  else if (!drawer.open) drawer.showModal()
  else if (!drawer.contains(document.activeElement)) drawer.querySelector('a')?.focus()
}

/** @type {Promise<void>} */
let drawing = Promise.resolve()
let queued = false

/** @returns {Promise<void>} which resolves after a drawing that began later than this call */
function redraw() {
  if (!queued) {
    queued = true
    drawing = drawing.then(() => {
      queued = false
      return draw().catch(drawFailure)
    })
  }
  return drawing
}

/** @param {'change' | 'sessions' | 'status'} kind */
function hear(kind) {
  if (kind === 'change') {
    if (!document.hidden) void redraw()
    return
  }
  drawFrame()
  if (currentView() === 'sessions') show(sessionsView())
}

function update() {
  if (lockedOut) return
  // Browsers allow a host six connections, so a hidden tab keeps one only to count who needs you.
  follow(document.hidden && currentView() !== 'sessions' ? undefined : param('project'), hear)
  void redraw()
}

let place = ''

async function arrive() {
  const from = place
  place = `${currentView()} ${param('page')}`
  update()
  if (from === '' || from === place) return
  await drawing
  scrollTo(0, 0)
  byId('view').focus({ preventScroll: true })
}

/** @param {KeyboardEvent} event */
async function shortcut(event) {
  const typing = event.target instanceof Element && event.target.matches('input, textarea, select')
  if (typing || drawer.open || event.ctrlKey || event.metaKey || event.altKey) return
  if (event.key === 'n') {
    event.preventDefault()
    go(here({ task: 'new' }))
  } else if (event.key === '/') {
    event.preventDefault()
    if (currentView() !== 'tasks') go(viewAt('tasks'))
    await redraw()
    byId('search').focus()
  }
}

/** @param {Event} event Escape, or a press on the backdrop */
function closeDrawer(event) {
  if (!event.cancelable || mayLeave(drawer)) go(here({ task: '' }))
  else event.preventDefault()
}

/** @param {MouseEvent} event */
function guardLink(event) {
  if (event.target instanceof Element && event.target.closest('a') && !mayLeave(drawer)) event.preventDefault()
}

keepKey()
afterEachChange(redraw)
addEventListener('popstate', () => void arrive())
addEventListener('click', followLink)
addEventListener('keydown', (event) => void shortcut(event))
document.addEventListener('visibilitychange', update)
drawer.addEventListener('cancel', closeDrawer)
drawer.addEventListener('mousedown', (event) => event.target === drawer && event.offsetX < 0 && closeDrawer(event))
drawer.addEventListener('click', guardLink)
setInterval(() => document.hidden || void redraw(), 60_000) // for "5m ago"
void arrive()
