import type { Letter, Moment, Reply } from './protocol'

/** Hands the Go core one message. It throws if the core traps, which is then unusable. */
export type Core = (moment: Moment, letter: Letter) => Reply

type Exports = {
  memory: WebAssembly.Memory
  _initialize: () => void
  reserve: (size: number) => number
  handle: () => bigint
}

const BAD_FILE = 8

/** Starts the core with a clock and random numbers, and no file, environment or network. */
export async function startCore(module: WebAssembly.Module): Promise<Core> {
  const bytes = (at: number, size: number): Uint8Array => new Uint8Array(go.memory.buffer, at, size)
  const zero = (...addresses: number[]): number => {
    for (const at of addresses) bytes(at, 4).fill(0)
    return 0
  }
  const encoder = new TextEncoder()
  const decoder = new TextDecoder()
  let lastWords = ''
  const system = {
    ...Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, (): number => BAD_FILE])),
    args_sizes_get: zero,
    environ_sizes_get: zero,
    sched_yield: (): number => 0,
    poll_oneoff: (_in: number, _out: number, _count: number, ready: number): number => zero(ready),
    clock_time_get: (_id: number, _precision: bigint, at: number): number => {
      new DataView(go.memory.buffer).setBigUint64(at, BigInt(Math.ceil(performance.now() * 1e6) + 1), true)
      return 0
    },
    random_get: (at: number, size: number): number => {
      crypto.getRandomValues(bytes(at, size))
      return 0
    },
    // Go writes only as it dies, one buffer at a time.
    fd_write: (_file: number, buffer: number, _count: number, written: number): number => {
      const view = new DataView(go.memory.buffer)
      const size = view.getUint32(buffer + 4, true)
      lastWords += decoder.decode(bytes(view.getUint32(buffer, true), size))
      view.setUint32(written, size, true)
      return 0
    },
    proc_exit: (status: number): never => {
      throw new Error(`the core exited with status ${status}`)
    },
  }
  const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: system })
  const go = instance.exports as Exports
  go._initialize()

  return (moment, [message, ...attachments]) => {
    const text = encoder.encode([JSON.stringify({ ...moment, ...message }), ...attachments].join('\n'))
    try {
      const at = go.reserve(text.length)
      bytes(at, text.length).set(text)
      const reply = go.handle()
      return JSON.parse(decoder.decode(bytes(Number(reply >> 32n), Number(reply & 0xffffffffn)))) as Reply
    } catch (cause) {
      throw new Error(`${String(cause)} ${lastWords.slice(0, 2000)}`, { cause })
    }
  }
}
