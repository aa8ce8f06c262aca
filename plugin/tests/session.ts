// A stand-in for the session beneath the mod. The mod itself, WebAssembly and all, is the real one.
import type { On, RenderPropsOf } from 'claude-code'
import { type Engine, type MockClock, mock } from 'claude-code/testing'

export const SLOW = { timeoutMs: 120_000 }

export const BAND: RenderPropsOf['AbovePrompt'] = {
  hasSurvey: false,
  isCollapsed: false,
  isWorking: true,
  maxRows: 9,
  bodyColumns: 80,
  scroll: { offset: 0, bodyRows: 9 },
  view: {},
}

export const PANE: RenderPropsOf['Pane'] = {
  title: 'Headway',
  isFocused: true,
  bodyColumns: 50,
  placement: 'dock',
  scroll: { offset: 0, bodyRows: 30 },
  view: {},
}

export type Session = {
  clock: MockClock
  toasts: string[]
  logs: string[]
  /** Waits until the core has heard every event so far. */
  settle: () => Promise<void>
  /** Has Claude write a list of which so many steps are done, and the next is in progress. */
  writeTodos: (done: number, titles: readonly string[]) => Promise<void>
}

/** Starts a session with Claude in mid-turn. The test answers the store itself. */
export async function startSession($: Engine, on: On, { isScreenReader = false } = {}): Promise<Session> {
  const clock = mock.clock(on)
  const toasts: string[] = []
  const logs: string[] = []
  on('session.start', (_, e) => ({ cwd: e.cwd }))
  on('session.version', () => ({ value: { version: '2.1.358' } }))
  on('session.messages', () => ({ value: [] }))
  on('session.repo', () => ({ value: null }))
  on('session.root', () => ({ value: '/project' }))
  on('session.info', () => ({ value: { transcriptPath: '', isScreenReader } }))
  on('command.register', (_, e) => ({ value: { command: e.name } }))
  on('tool.list', () => ({ value: [{ name: 'TodoWrite', description: '', mcp: false }] }))
  on('tool.call', () => ({ result: {}, text: 'Done' }))
  on('turn.start', (_, e) => ({ turnId: e.turnId }))
  on('ui.toast', (_, e) => ({ value: void toasts.push(e.text) }))
  on('ui.log', (_, e) => ({ value: void logs.push(e.text) }))

  // The command is the one way to wait for the core.
  const settle = async (): Promise<void> => {
    await clock.settle()
    await $.command.run({ command: 'headway', args: 'show', origin: { kind: 'composer' }, presentation: { isFullscreen: true, columns: 80 } })
  }
  await $.session.start({ cwd: '/project', surface: 'terminal', isInteractive: true })
  await $.turn.start({ text: 'Add a health endpoint', turnId: '1' })
  await settle()
  return {
    clock,
    toasts,
    logs,
    settle,
    writeTodos: async (done, titles) => {
      await $.tool.call({ tool: 'TodoWrite', todos: todosOf(done, titles) })
      await settle()
    },
  }
}

export function todosOf(done: number, titles: readonly string[]): { content: string; activeForm: string; status: 'completed' | 'in_progress' | 'pending' }[] {
  return titles.map((content, i) => ({ content, activeForm: content, status: i < done ? 'completed' : i === done ? 'in_progress' : 'pending' }))
}
