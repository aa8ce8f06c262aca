import { expect, test } from 'claude-code/testing'
import { Courier, type Host } from '../hooks/courier'

const WANTED = { tools: [], doingFields: [], textLength: 0, openings: [] }

/** A host whose core notes what it hears, and traps on any word in `trapsOn`. */
function hostOf(heard: string[], trapsOn: string[]): Host {
  return {
    load: async () => (_, [message, saved]) => {
      const word = message.type === 'command' ? message.text : `start ${saved}`
      if (trapsOn.includes(word)) throw new Error('unreachable')
      heard.push(word)
      return { interests: WANTED }
    },
    opening: async fresh => [{ type: 'start', options: {}, project: '' }, fresh ? 'afresh' : 'from the snapshot'],
    after: () => ({ cancel: () => {} }),
    carryOut: async () => {},
    report: () => void heard.push('reported'),
  }
}

async function deliver(words: string[], trapsOn: string[] = []): Promise<string[]> {
  const heard: string[] = []
  const courier = new Courier()
  for (const word of words) courier.post({ type: 'command', text: word })
  courier.open(hostOf(heard, trapsOn))
  await courier.flush()
  return heard
}

test('events that come while the core loads reach it in order', async () => {
  expect(await deliver(['one', 'two'])).toEqual(['start from the snapshot', 'one', 'two'])
})

test('a trap loses one event, and a new core carries on from the snapshot', async () => {
  expect(await deliver(['one', 'two', 'three'], ['two'])).toEqual(['start from the snapshot', 'one', 'reported', 'start from the snapshot', 'three'])
})

test('a snapshot that makes the core trap is left out', async () => {
  expect(await deliver(['one'], ['start from the snapshot'])).toEqual(['reported', 'start afresh', 'one'])
})

test('a core that cannot start is given up on', async () => {
  expect(await deliver(['one'], ['start from the snapshot', 'start afresh'])).toEqual(['reported', 'reported'])
})
