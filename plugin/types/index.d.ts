/** A plan that finished. It holds counts and times, never a title. */
export type HeadwayDone = {
  /** Rises with each plan that finishes in this session. */
  seq: number
  /** When the last step finished, in milliseconds since the epoch. */
  at: number
  /** Working time, which leaves out every wait for the person. */
  totalMs: number
  steps: number
  /** Working time for each stage, in order. A flat list is one stage. */
  stageMs: number[]
  /** The time so far plus the time left at the first firm figure, or null if there was none. */
  estimateMs: number | null
}

/** Private: a plan as it stood after one of the conversation's tool calls. */
export type HeadwayKept = { snapshot: string; lastCall?: string }

declare module 'claude-code' {
  interface PluginState {
    headway: {
      /** Written once for each plan that finishes. */
      done: HeadwayDone
      /** Private: the state that survives a reload. */
      snapshot: string
      /** Private: the state that stays with the conversation. */
      kept: HeadwayKept
    }
  }
}
