// Cuts the host's events down to the few fields that the core has asked for.
import type { SessionMessage, ToolCallInput, ToolUseSummary } from 'claude-code'
import type { HeadwayKept } from '../types'
import type { Interests, Letter } from './protocol'

/** A call that has been answered, or nothing if the core has no interest in its tool. */
export function callLetters(wanted: Interests, use: ToolUseSummary, missed?: true): Letter[] {
  const { tool, agentId: agent } = use
  const fields = wanted.tools.find(known => tool === known.tool || (known.mcp && tool.endsWith(`__${known.tool}`)))
  const call = fields?.plans && !agent ? use.tool_use_id : undefined
  if (!fields || (missed && !call)) return []
  const text = use.text?.slice(0, wanted.textLength)
  return [[{ type: 'call', tool, call, agent, failed: use.isError === true, missed, text }, json(use.input, fields.input), json(use.result, fields.result)]]
}

/** What the host kept with a conversation, and the answered calls that came after it. */
export function restoreLetters(wanted: Interests, kept: HeadwayKept | undefined, messages: readonly SessionMessage[] = []): Letter[] {
  const uses = messages.flatMap(message => message.toolUses).filter(use => use.text !== undefined)
  const missed = uses.slice(uses.findLastIndex(use => use.tool_use_id === kept?.lastCall) + 1)
  return [[{ type: 'restore', call: kept?.lastCall }, textOf(kept?.snapshot)], ...missed.flatMap(use => callLetters(wanted, use, true))]
}

/** What a subagent has begun to do. */
export function doingLetter(wanted: Interests, call: ToolCallInput, agent: string): Letter {
  return [{ type: 'doing', tool: call.tool, agent }, json(call, wanted.doingFields)]
}

/** A turn's text if the core can read it, which is never what the person wrote. */
export function openingOf(wanted: Interests, text: string): string {
  return wanted.openings.some(opening => text.startsWith(opening)) ? text : ''
}

/** A stored value as an attachment. Anything but our own text is passed on for the core to refuse. */
export function textOf(stored: unknown): string {
  return typeof stored === 'string' ? stored.replaceAll('\n', ' ') : (JSON.stringify(stored) ?? '')
}

/** A text's SHA-256, in hex. */
export async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text))
  return Array.from(new Uint8Array(digest), byte => byte.toString(16).padStart(2, '0')).join('')
}

function json(value: unknown, paths: string[] = []): string {
  return paths.length === 0 ? '' : (JSON.stringify(pick(value, paths.map(path => path.split('.')))) ?? '')
}

function pick(value: unknown, paths: string[][]): unknown {
  if (typeof value !== 'object' || value === null || paths.some(path => path.length === 0)) return value
  if (Array.isArray(value)) return value.map((item: unknown) => pick(item, paths))
  const picked: Record<string, unknown> = {}
  for (const [key, member] of Object.entries(value)) {
    const rest = paths.filter(path => path[0] === key).map(path => path.slice(1))
    if (rest.length > 0) picked[key] = pick(member, rest)
  }
  return picked
}
