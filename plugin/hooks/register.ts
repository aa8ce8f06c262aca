// The mod's hooks, and every call that it makes on the host. All decisions are the Go core's.
import type { EngineInterface, PluginOptions, Register, RenderElement, RenderInput } from 'claude-code'
import { startCore } from './core'
import { Courier, type Draft, type Host } from './courier'
import { callLetters, doingLetter, openingOf, restoreLetters, sha256, textOf } from './letters'
import { mount } from './mount'
import type { Letter, Reply, Site } from './protocol'

const OLDEST_HOST = '2.1.333'
const TOAST_MS = 8000

const courier = new Courier()
let lastDrawn: { transcriptPath: string; hasKept: boolean } | undefined

export const register: Register = (on, options) => {
  on('session.start', async ($, e, next) => {
    // Only this is awaited, and only when asked for: it has to precede the first request.
    if (options.taskTools === true) await $.env.set('CLAUDE_CODE_ENABLE_TODO_TOOLS', '1')
    takeUpConversation($, { unlessReloaded: true })
    unawaited($, begin($, options, e.isInteractive))
    return next(e)
  })

  on('session.end', async (_, e, next) => {
    courier.post({ type: 'end', reason: e.reason })
    await courier.flush()
    return next(e)
  })

  on('state.set', { plugin: 'headway', key: 'kept' }, (_, e, next) => {
    if (next.origin.plugin === 'engine') courier.post(wanted => restoreLetters(wanted, e.value))
    return next(e)
  })

  // This is session.state. Its name would make an outdated host refuse the whole mod, and say nothing.
  on('session.*', { status: ['busy', 'waiting', 'idle'] }, (_, e, next) => {
    if (next.is('session.state', e)) courier.post({ type: 'state', state: e })
    return next(e)
  })

  on('prompt.submit', (_, e, next) => {
    courier.post(wanted => [[{ type: 'prompt', origin: e.origin.kind, text: openingOf(wanted, e.text) }]])
    return next(e)
  })

  on('turn.start', (_, e, next) => {
    courier.post(wanted => [[{ type: 'turnStart', agent: e.agentId, text: openingOf(wanted, e.text) }]])
    return next(e)
  })

  on('turn.complete', ($, e, next) => {
    courier.post({ type: 'turnEnd', agent: e.agentId, aborted: e.isAborted })
    unawaited($, listAgents($))
    return next(e)
  })

  on('agent.spawn', async (_, e, next) => {
    const answer = await next(e)
    const { background, isTeammate: teammate, name, description } = e
    const agent = answer.agentId
    if (agent) courier.post({ type: 'spawn', agent, background, teammate, name, description })
    return answer
  })

  on('tool.call', async (_, e, next) => {
    const agent = e.agentId
    if (agent) courier.post(wanted => [doingLetter(wanted, e, agent)])
    const answer = await next(e)
    const isError = answer.isError ?? (answer.deny === undefined ? undefined : true)
    const { tool, tool_use_id } = e
    courier.post(wanted => callLetters(wanted, { tool, tool_use_id, agentId: agent, input: e, result: answer.result, text: answer.text, isError }))
    return answer
  })

  // Any text in the answer would be sent to the model.
  on('command.run', { command: 'headway' }, async ($, e) => {
    await listTools($, false).catch((cause: unknown) => report($, cause))
    await courier.flush()
    // Not posted: a narrow window places a pane only if it is this hook that opens it.
    courier.ask([{ type: 'command', text: e.args }])
    await courier.flush()
    return {}
  })

  on('ui.render', { component: 'AbovePrompt' }, async ($, e, next) => {
    if (e.props.hasSurvey) return next(e)
    const rows = await draw($, e, { site: 'band', columns: e.props.bodyColumns, fullscreen: e.viewport?.isFullscreen })
    return rows.length > 0 ? $.ui.resolve(e).Box({ flexDirection: 'column', children: rows }) : next(e)
  })

  on('ui.render', { component: 'AskUserQuestion' }, async ($, e, next) => aboveDialog($, e, await next(e)))
  on('ui.render', { component: 'Ask' }, async ($, e, next) => aboveDialog($, e, await next(e)))

  on('ui.render', { component: 'Pane', requestId: 'headway' }, async ($, e) => {
    const { bodyColumns: columns, placement } = e.props
    const rows = await draw($, e, { site: 'pane', columns, placement })
    return $.ui.resolve(e).Box({ flexDirection: 'column', children: rows })
  })
}

async function begin($: EngineInterface, options: PluginOptions, interactive: boolean): Promise<void> {
  const { version } = await $.session.version()
  if (version.localeCompare(OLDEST_HOST, 'en', { numeric: true }) < 0) {
    courier.close()
    $.ui.toast(`Headway needs Claude Code ${OLDEST_HOST} or later. Run: claude update`, { timeoutMs: TOAST_MS })
    return
  }
  courier.open(hostOf($, options))
  const description = "Show Claude's plan and the time left"
  await $.command.register({ name: 'headway', description, argumentHint: '[full|hide|show]', immediate: true })
  await listTools($, interactive)
}

// The host puts nothing back for a conversation that had kept nothing, but it does draw the band again.
async function noticeAnotherConversation($: EngineInterface, transcriptPath: string): Promise<void> {
  const hasKept = (await $.state.get({ plugin: 'headway', key: 'kept' })).value !== undefined
  if (lastDrawn && (lastDrawn.transcriptPath !== transcriptPath || (lastDrawn.hasKept && !hasKept))) takeUpConversation($)
  lastDrawn = { transcriptPath, hasKept }
}

function takeUpConversation($: EngineInterface, { unlessReloaded = false } = {}): void {
  const read = async (): Promise<Draft> => {
    if (unlessReloaded && (await $.state.get({ plugin: 'headway', key: 'snapshot' })).value) return () => []
    const [kept, messages] = await Promise.all([$.state.get({ plugin: 'headway', key: 'kept' }), $.session.messages()])
    return wanted => restoreLetters(wanted, kept.value, messages)
  }
  const draft = read().catch((cause: unknown): Draft => {
    report($, cause)
    return () => []
  })
  courier.post(async wanted => (await draft)(wanted))
}

function unawaited($: EngineInterface, work: Promise<void>): void {
  work.catch((cause: unknown) => report($, cause))
}

function report($: EngineInterface, cause: unknown): void {
  $.ui.log(`Headway: ${String(cause)}`, { to: 'debug' })
}

async function draw($: EngineInterface, e: RenderInput, site: Site): Promise<RenderElement[]> {
  const { isScreenReader: screenReader, transcriptPath } = await $.session.info()
  if (site.site === 'band') await noticeAnotherConversation($, transcriptPath)
  const minutesEast = -new Date().getTimezoneOffset()
  const { rows = [] } = courier.ask([{ type: 'draw', surface: e.surface, screenReader, minutesEast, ...site }])
  return mount($.ui.resolve(e), rows, key => courier.post({ type: 'press', name: key }))
}

async function aboveDialog($: EngineInterface, e: RenderInput, dialog: RenderElement): Promise<RenderElement> {
  const rows = await draw($, e, { site: 'dialog', columns: e.viewport?.columns ?? 80 })
  return rows.length > 0 ? $.ui.resolve(e).Box({ flexDirection: 'column', children: [...rows, dialog] }) : dialog
}

async function listTools($: EngineInterface, interactive: boolean): Promise<void> {
  const names = (await $.tool.list()).map(tool => tool.name)
  courier.post({ type: 'tools', names, interactive })
}

async function listAgents($: EngineInterface): Promise<void> {
  const names = (await $.agent.list()).map(agent => agent.id)
  courier.post({ type: 'agents', names })
}

function hostOf($: EngineInterface, options: PluginOptions): Host {
  return {
    load: async () => startCore(await $.wasm.compile('../headway.wasm')),
    opening: async fresh => {
      const [repo, root, { state }, snapshot, history] = await Promise.all([
        $.session.repo(),
        $.session.root(),
        $.session.info(),
        $.state.get({ plugin: 'headway', key: 'snapshot' }),
        $.store.get('history'),
      ])
      const project = await sha256(repo?.root ?? root)
      return [{ type: 'start', options, project, state }, fresh ? '' : textOf(snapshot.value), textOf(history)]
    },
    after: (ms, run) => $.clock.after(ms, run),
    carryOut: (reply, ask) => carryOut($, reply, ask),
    report: cause => report($, cause),
  }
}

async function carryOut($: EngineInterface, reply: Reply, ask: (letter: Letter) => Reply): Promise<void> {
  const { snapshot, kept, pane, toastOnce, listTools: tools } = reply
  if (reply.redraw) $.ui.invalidate('ui.render')
  for (const text of reply.toasts ?? []) $.ui.toast(text, { timeoutMs: TOAST_MS })
  await Promise.all([
    snapshot && $.state.set({ plugin: 'headway', key: 'snapshot' }, snapshot),
    kept && $.state.set({ plugin: 'headway', key: 'kept' }, kept, { lasts: 'transcript' }),
    ...(reply.done ?? []).map(done => $.state.set({ plugin: 'headway', key: 'done' }, done)),
    ...(reply.lessons ?? []).map(lesson => learn($, lesson, ask)),
    ...(reply.notices ?? []).map(text => $.ui.notify(text, { title: 'Headway' })),
    pane && $.ui.open({ id: 'headway', title: 'Progress', focus: true, closeOnEscape: true, ...pane }),
    toastOnce && toastOnceEver($, toastOnce),
    tools === 'enable' && $.config.set({ key: 'headway.taskTools', value: true }),
    tools === 'withdraw' && $.env.set('CLAUDE_CODE_ENABLE_TODO_TOOLS', undefined),
  ])
}

// A write fails only when another session's has won, so someone always gets on.
async function learn($: EngineInterface, lesson: number[], ask: (letter: Letter) => Reply): Promise<void> {
  const { value, version } = await $.store.get('history', { isVersioned: true })
  const { history } = ask([{ type: 'learn', lesson }, textOf(value)])
  if (history && !(await $.store.set('history', history, { ifVersion: version })).isSet) await learn($, lesson, ask)
}

async function toastOnceEver($: EngineInterface, text: string): Promise<void> {
  const { isSet } = await $.store.set('toldOfListTools', true, { ifVersion: 0 })
  if (isSet) $.ui.toast(text, { timeoutMs: TOAST_MS })
}
