import type { EngineInterface, Register } from 'claude-code'

export const register: Register = on => {
  on('session.start', async ($, e, next) => {
    const answer = await next(e)
    note($, 'hook-start', next.trace)
    return answer
  })

  on('tool.call', async ($, e, next) => {
    const answer = await next(e)
    note($, 'hook-call', next.trace)
    return answer
  })
}

function note($: EngineInterface, name: string, trace: readonly { plugin: string; ms: number }[]): void {
  for (const { plugin, ms } of trace) {
    if (plugin === 'headway') $.ui.log(`timed ${name} ${ms} 0`, { to: 'debug' })
  }
}
