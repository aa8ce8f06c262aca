import type { Register } from 'claude-code'

let heard = 0

export const register: Register = on => {
  on('state.set', { plugin: 'headway', key: 'done' }, (_, e, next) => {
    if (e.value) heard++
    return next(e)
  })

  on('ui.render', { component: 'AbovePrompt' }, async ($, e) => {
    const { value: done } = await $.state.get({ plugin: 'headway', key: 'done' })
    const { Text } = $.ui.resolve(e)
    return Text({ children: done ? `Heard ${heard}: ${JSON.stringify(done)}` : 'Listening' })
  })
}
