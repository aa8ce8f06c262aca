import { expect, test } from 'claude-code/testing'
import { SLOW, startSession } from './session'

const OTHERS = '{"version":1,"projects":[{"key":"another","stepMs":[60000]}]}'
// The SHA-256 of "/project".
const KEY = 'ea0135bca5e3bd815f5b7b8f8c83d86f584697bc29e0cc3b30937153abef2844'

test("a write that loses to another session's is made again on top of it", { ...SLOW, options: { joinSeconds: 0 } }, async ($, on) => {
  let stored: { value: unknown; version: number } = { value: undefined, version: 0 }
  on('store.get', () => stored)
  on('store.set', (_, e) => {
    if (stored.version === 0) stored = { value: OTHERS, version: 1 }
    const isSet = e.ifVersion === stored.version
    if (isSet) stored = { value: e.value, version: stored.version + 1 }
    return { value: { isSet, version: stored.version } }
  })
  const session = await startSession($, on)
  await session.writeTodos(0, ['Add the handler'])
  await session.writeTodos(1, ['Add the handler'])

  expect(session.toasts).toEqual([expect.stringContaining('Plan done in')])
  expect(JSON.parse(String(stored.value))).toMatchObject({ projects: [{ key: 'another', stepMs: [60000] }, { key: KEY }] })
})
