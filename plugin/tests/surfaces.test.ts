import { expect, mock, test } from 'claude-code/testing'
import { BAND, PANE, SLOW, startSession } from './session'

const STEPS = ['Add the handler', 'Wire the routes', 'Write the tests']
const band = { plugin: 'headway', component: 'AbovePrompt', props: BAND } as const

test('the terminal gets a bar of cells, and the desktop a drawn one', SLOW, async ($, on) => {
  mock.store(on)
  await (await startSession($, on)).writeTodos(1, STEPS)

  const terminal = await $.ui.mount({ ...band, surface: 'terminal' })
  expect(await terminal.find({ text: 'Wire the routes (1/3) ▰▱▱ estimating...' })).toBeDefined()

  const desktop = await $.ui.mount({ ...band, surface: 'desktop' })
  expect(await desktop.find({ text: /Wire the routes \(1\/3\).*1 of 3/s })).toBeDefined()
  expect(await desktop.find({ text: '▰▱▱' })).toBeUndefined()
})

test('a screen reader gets words and no glyphs', SLOW, async ($, on) => {
  mock.store(on)
  await (await startSession($, on, { isScreenReader: true })).writeTodos(1, STEPS)
  const line = await (await $.ui.mount({ ...band, surface: 'terminal' })).find({ text: 'Wire the routes' })
  expect(line?.text).toContain('1 of 3')
  expect(line?.text).not.toMatch(/[▰▱]/)
})

test('the line steps aside for a survey', SLOW, async ($, on) => {
  mock.store(on)
  on('ui.render', { component: 'AbovePrompt' }, ($$, e) => $$.ui.resolve(e).Text({ children: 'How is it going?' }))
  await (await startSession($, on)).writeTodos(1, STEPS)
  const ui = await $.ui.mount({ ...band, surface: 'terminal', props: { ...BAND, hasSurvey: true } })
  expect(await ui.find({ text: 'How is it going?' })).toBeDefined()
  expect(await ui.find({ text: 'Wire the routes' })).toBeUndefined()
})

test('the pane lists the steps on every surface, and its button hides the line', SLOW, async ($, on) => {
  mock.store(on)
  const session = await startSession($, on)
  for (const surface of ['terminal', 'desktop', 'vscode', 'mobile'] as const) {
    await session.writeTodos(1, STEPS)
    const ui = await $.ui.mount({ plugin: 'headway', component: 'Pane', requestId: 'headway', props: PANE, surface })
    expect(await ui.find({ text: /\[x\] Add the handler.*\[>\] Wire the routes.*\[ \] Write the tests/s })).toBeDefined()

    await ui.press({ key: (await ui.find({ type: 'Button', text: 'Hide line' }))?.key ?? '' })
    await session.clock.settle()
    expect(await ui.find({ type: 'Button', text: 'Show line' })).toBeDefined()
    await ui.unmount()
  }
})
