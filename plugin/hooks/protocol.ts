// What the adapter and the Go core say to each other. cmd/internal/mod is the other side.
import type { PaneOpenArgs, PluginOptions, SessionState } from 'claude-code'
import type { HeadwayDone, HeadwayKept } from '../types'

export type Message =
  /** `project` is the SHA-256 of its root. Attached: the snapshot from before a reload, and the stored history. */
  | { type: 'start'; options: PluginOptions; project: string; state?: SessionState }
  /** `call` is its id, if it is the main conversation's and plans. Attached: its input and its result. */
  | { type: 'call'; tool: string; call?: string; agent?: string; failed: boolean; missed?: true; text?: string }
  /** Attached: the call's input. */
  | { type: 'doing'; tool: string; agent: string }
  /** Attached: the snapshot that the host kept with the conversation. */
  | { type: 'restore'; call?: string }
  /** Attached: the stored history. */
  | { type: 'learn'; lesson: number[] }
  | { type: 'state'; state: SessionState }
  | { type: 'prompt'; origin: string; text: string }
  | { type: 'turnStart'; agent?: string; text: string }
  | { type: 'turnEnd'; agent?: string; aborted: boolean }
  | { type: 'spawn'; agent: string; background: boolean; teammate?: true; name?: string; description: string }
  | { type: 'agents'; names: string[] }
  | { type: 'tools'; names: string[]; interactive: boolean }
  | { type: 'command'; text: string }
  | { type: 'press'; name: string }
  | { type: 'end'; reason: string }
  | { type: 'tick' }
  | ({ type: 'draw'; surface: string; screenReader?: boolean; minutesEast: number } & Site)

export type Site = {
  site: 'band' | 'dialog' | 'pane'
  columns: number
  fullscreen?: boolean
  placement?: string
}

/** A message and its attachments. */
export type Letter = readonly [Message, ...string[]]

/** When something happened, by the wall clock and by a steady one. */
export type Moment = { at: number; uptime: number }

export type Interests = {
  tools: { tool: string; mcp?: true; plans?: true; input?: string[]; result?: string[] }[]
  doingFields: string[]
  textLength: number
  openings: string[]
}

/** Text; with a key, a button; with cells, a drawn bar. */
export type Piece = {
  text: string
  color?: string
  bold?: true
  key?: string
  hotkey?: string
  plain?: true
  cells?: number
  percent?: number
}

export type Reply = {
  interests?: Interests
  rows?: Piece[][]
  redraw?: true
  wakeMs?: number
  pane?: Pick<PaneOpenArgs, 'placement'>
  toasts?: string[]
  toastOnce?: string
  notices?: string[]
  snapshot?: string
  kept?: HeadwayKept
  done?: HeadwayDone[]
  lessons?: number[][]
  history?: string
  listTools?: 'enable' | 'withdraw'
  problem?: string
}
