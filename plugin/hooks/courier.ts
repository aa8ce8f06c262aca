// Carries events to the core in order, and its effects to the host, off every hook's path.
import type { Core } from './core'
import type { Interests, Letter, Message, Moment, Reply } from './protocol'

/** What the courier needs of Claude Code. */
export type Host = {
  load: () => Promise<Core>
  /** The core's first message. After a trap in it, `fresh` leaves out what was saved. */
  opening: (fresh: boolean) => Promise<Letter>
  after: (ms: number, run: () => void) => { cancel: () => void }
  carryOut: (reply: Reply, ask: (letter: Letter) => Reply) => Promise<void>
  report: (cause: unknown) => void
}

/** An event, to be put into letters once the core has said what it wants of it. Later events wait for it. */
export type Draft = (wanted: Interests) => Letter[] | Promise<Letter[]>

const now = (): Moment => ({ at: Date.now(), uptime: Math.round(performance.now()) })

export class Courier {
  #host?: Host
  #core?: Core
  #wanted?: Interests
  #queue: { moment: Moment; draft: Draft }[] = []
  #delivered = Promise.resolve()
  #failedLoads = 0
  #isClosed = false
  #isScheduled = false
  #timer?: { cancel: () => void }
  #effects = new Set<Promise<void>>()

  /** Begins to load the core. Events posted until then wait for it. */
  open(host: Host): void {
    this.#host = host
    void this.#deliver()
  }

  /** Gives up on the core for good, and drops every event. */
  close(): void {
    this.#isClosed = true
    this.#queue = []
  }

  /** Queues an event with the time it arrived, and returns at once. */
  post(event: Message | Draft): void {
    if (this.#isClosed) return
    this.#queue.push({ moment: now(), draft: typeof event === 'function' ? event : () => [[event]] })
    if (this.#isScheduled || !this.#host) return
    this.#isScheduled = true
    this.#host.after(0, () => void this.#deliver())
  }

  /** Delivers all that is queued, and waits until its effects are carried out. */
  async flush(): Promise<void> {
    await this.#deliver()
    await Promise.all(this.#effects)
  }

  /** Asks the core something that changes no plan, ahead of the queue. With no core the answer is empty. */
  ask(letter: Letter): Reply {
    return this.#send(now(), letter)
  }

  #deliver(): Promise<void> {
    this.#isScheduled = false
    const host = this.#host
    if (host) this.#delivered = this.#delivered.then(() => this.#drain(host)).catch(host.report)
    return this.#delivered
  }

  async #drain(host: Host): Promise<void> {
    while (!this.#isClosed) {
      if (!this.#core || !this.#wanted) {
        await this.#load(host)
        continue
      }
      const next = this.#queue.shift()
      if (!next) return
      for (const letter of await next.draft(this.#wanted)) this.#send(next.moment, letter)
    }
  }

  async #load(host: Host): Promise<void> {
    const began = this.#queue[0]?.moment ?? now()
    try {
      const [core, opening] = await Promise.all([host.load(), host.opening(this.#failedLoads > 0)])
      this.#core = core
      this.#wanted = this.#send(began, opening).interests
    } catch (cause) {
      host.report(cause)
    }
    this.#failedLoads = this.#core && this.#wanted ? 0 : this.#failedLoads + 1
    if (this.#failedLoads > 1) this.close()
  }

  // A core that traps is dropped with the message, and the next event loads another.
  #send(moment: Moment, letter: Letter): Reply {
    const host = this.#host
    if (!host || !this.#core) return {}
    let reply: Reply
    try {
      reply = this.#core(moment, letter)
    } catch (cause) {
      this.#core = undefined
      this.#timer?.cancel()
      host.report(cause)
      return {}
    }
    if (reply.problem) host.report(reply.problem)
    if (reply.wakeMs !== undefined) {
      this.#timer?.cancel()
      if (reply.wakeMs >= 0) this.#timer = host.after(reply.wakeMs, () => this.#tick())
    }
    const effect: Promise<void> = host
      .carryOut(reply, asked => this.ask(asked))
      .catch(host.report)
      .finally(() => this.#effects.delete(effect))
    this.#effects.add(effect)
    return reply
  }

  #tick(): void {
    this.#queue.push({ moment: now(), draft: () => [[{ type: 'tick' }]] })
    void this.#deliver()
  }
}
