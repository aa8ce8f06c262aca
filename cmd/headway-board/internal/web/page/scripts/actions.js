// Making a change, and saying how it went.

import { explain } from './api.js'

/** @type {() => Promise<void>} */
let redraw = () => Promise.resolve()
let noticeTimer = 0

/** @param {() => Promise<void>} callback which resolves once the page shows a change */
export function afterEachChange(callback) {
  redraw = callback
}

/** @param {string} message @param {'done' | 'failed'} kind */
function notify(message, kind) {
  const notices = [...document.querySelectorAll('.notice')]
  const clear = () => notices.forEach((notice) => notice.replaceChildren())
  clear()
  // Everything outside an open dialog is inert, so it has a notice of its own.
  const notice = document.querySelector('dialog[open] .notice') ?? notices[0]
  notice?.setAttribute('data-kind', kind)
  notice?.append(message)
  clearTimeout(noticeTimer)
  noticeTimer = setTimeout(clear, kind === 'done' ? 3000 : 12_000)
}

/**
 * @param {() => Promise<string>} change which returns what to say of its success
 * @returns {Promise<boolean>} whether it succeeded
 */
export async function act(change) {
  const outcome = await change().then(
    (message) => ({ message, succeeded: true }),
    (/** @type {unknown} */ error) => ({ message: explain(error), succeeded: false }),
  )
  await redraw()
  notify(outcome.message, outcome.succeeded ? 'done' : 'failed')
  return outcome.succeeded
}

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/** @type {WeakSet<HTMLFormElement>} */
const sending = new WeakSet()

/**
 * Returns a form's submit handler. It passes on only the fields that were edited,
 * so that what someone else changed meanwhile stays. After a refusal the form keeps them.
 * @param {(edited: Record<string, string>) => Promise<string>} change
 * @returns {(event: Event) => Promise<void>}
 */
export function submitting(change) {
  return async (event) => {
    event.preventDefault()
    const form = /** @type {HTMLFormElement} */ (event.currentTarget)
    if (sending.has(form)) return
    const controls = /** @type {Control[]} */ ([...form.querySelectorAll('[name]')])
    const edited = Object.fromEntries(controls.filter(isEdited).map((control) => [control.name, textOf(control)]))
    sending.add(form)
    if (await act(() => change(edited))) form.reset()
    sending.delete(form)
  }
}

/** @param {Element} place @returns {boolean} whether it holds no unsaved typing, or the person gives that up */
export function mayLeave(place) {
  const typed = /** @type {Control[]} */ ([...place.querySelectorAll('input, textarea')])
  return !typed.some(isEdited) || confirm('Discard what you have typed?')
}

/** @param {Control} control @returns {control is HTMLInputElement & {type: 'checkbox'}} */
function isCheckbox(control) {
  return control.type === 'checkbox'
}

/** @param {Control} control @returns {boolean} */
function isEdited(control) {
  if (control instanceof HTMLSelectElement) return true
  if (isCheckbox(control)) return control.checked !== control.defaultChecked
  return control.value !== control.defaultValue.replaceAll(/\r\n?/g, '\n')
}

/** @param {Control} control @returns {string} */
function textOf(control) {
  return isCheckbox(control) ? String(control.checked) : control.value
}
