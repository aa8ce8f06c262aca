// Stands in for the mod's core.ts, and logs each message's time and the core's memory after it.
import { type Core, startCore as startRealCore } from '../../../../../plugin/hooks/core'
import type { Letter } from '../../../../../plugin/hooks/protocol'

export type { Core }

const SOAK_EVENTS = 5000

let memory: WebAssembly.Memory | undefined

/** The real core.ts is given this in place of the global, so that its memory can be seen. */
export const watchedWebAssembly = {
  Module: WebAssembly.Module,
  instantiate: async (...args: Parameters<typeof WebAssembly.instantiate>): Promise<WebAssembly.Instance> => {
    const instance = await WebAssembly.instantiate(...args)
    memory = instance.exports.memory as WebAssembly.Memory
    return instance
  },
}

export async function startCore(module: WebAssembly.Module): Promise<Core> {
  const core = await startRealCore(module)
  const heard: Letter[] = []
  let soaked = 0
  return (moment, letter) => {
    const [message] = letter
    const isSoak = message.type === 'command' && message.text === 'soak'
    if (message.type !== 'start' && message.type !== 'command') heard.push(letter)

    // "/headway soak" plays the session so far over and over, a second to each event.
    for (const end = soaked + (isSoak ? SOAK_EVENTS : 0); soaked < end; soaked++) {
      core({ at: moment.at + soaked * 1000, uptime: moment.uptime + soaked * 1000 }, heard[soaked % heard.length] ?? letter)
    }
    const began = performance.now()
    const reply = core(moment, letter)
    const name = isSoak ? 'soak' : message.type
    return { ...reply, problem: `timed ${name} ${performance.now() - began} ${memory?.buffer.byteLength}` }
  }
}
