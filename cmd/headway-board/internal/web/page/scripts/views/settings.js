import { submitting } from '../actions.js'
import { get, send } from '../api.js'
import { h } from '../dom.js'
import { heading } from '../parts.js'

/** @returns {Promise<import('../dom.js').Child[]>} */
export async function settingsView() {
  /** @type {Settings} */
  const settings = await get('/api/settings')
  const save = submitting(async (edited) => {
    const changes = Object.entries(edited).map(([key, text]) => /** @type {const} */ ([key, parse(text, settings.defaults[key])]))
    await send('POST', '/api/config', Object.fromEntries(changes))
    return 'Saved the settings.'
  })
  const groups = settings.groups.map((group) =>
    h('section', {}, h('h2.label', {}, group.title), h('div.card.rows', {}, group.settings.map((setting) => row(setting, settings)))),
  )
  return [
    heading('Settings', 'The board costs no tokens unless you turn inference on. An empty field goes back to its default.'),
    h(
      'form.settings',
      { onsubmit: save },
      groups,
      h('p.save', {}, h('span.muted', {}, 'Kept in ', h('code', {}, settings.file)), h('button.primary', {}, 'Save settings')),
    ),
  ]
}

/** @param {string} text @param {SettingValue | undefined} like @returns {SettingValue | null} null for the default */
function parse(text, like) {
  if (text.trim() === '') return null
  if (Array.isArray(like)) return text.split('\n').map((line) => line.trim()).filter(Boolean)
  if (typeof like === 'boolean') return text === 'true'
  return typeof like === 'number' ? Number(text) : text.trim()
}

/** @param {Setting} setting @param {Settings} settings @returns {HTMLElement} */
function row({ key, label, help, cost }, { values, defaults, overridden }) {
  const variable = overridden[key]
  const common = { id: key, name: key, disabled: variable !== undefined, 'aria-describedby': `${key}-help` }
  return h(
    'div.setting',
    {},
    h(
      'div',
      {},
      h('label', { for: key }, label),
      h(
        'div.muted',
        { id: `${key}-help` },
        h('p', {}, help),
        cost !== undefined && h('p', {}, h('span.chip.cost', {}, 'Tokens'), ' ', cost),
        variable !== undefined && h('p', {}, 'Set by ', h('code', {}, variable), '.'),
      ),
    ),
    control(common, values[key] ?? '', defaults[key] ?? ''),
  )
}

/** @param {Record<string, string | boolean>} common @param {SettingValue} value @param {SettingValue} usual @returns {HTMLElement} */
function control(common, value, usual) {
  if (Array.isArray(value)) return h('textarea', { ...common, rows: 3, spellcheck: 'false' }, value.join('\n'))
  if (typeof value === 'boolean') return h('input.switch', { ...common, type: 'checkbox', role: 'switch', checked: value })
  return h('input', { ...common, type: typeof value === 'number' ? 'number' : 'text', value, placeholder: String(usual) })
}
