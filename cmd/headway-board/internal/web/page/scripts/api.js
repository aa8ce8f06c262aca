// Calls to the server, which wants both its cookie and the key that came with it.

/** @typedef {Record<string, string | number | boolean>} Query */

/** The server's refusal, in its own words. */
export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message)
    this.status = status
  }
}

/** @param {string} path @param {Query} query @returns {string} the address, less what is empty or false */
export function address(path, query) {
  const given = Object.entries(query).filter(([, value]) => value !== '' && value !== false)
  const search = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString()
  return search ? `${path}?${search}` : path
}

/** Moves the key, which arrives in the address, to where only this origin can read it. */
export function keepKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get('key')
  if (key === null) return
  localStorage.setItem('key', key)
  history.replaceState(null, '', location.pathname + location.search)
}

/** @param {string} path @param {Query} [query] @returns {string} the address with the key, as an EventSource can send no header */
export function keyed(path, query = {}) {
  return address(path, { ...query, key: localStorage.getItem('key') ?? '' })
}

/** @template T @param {string} path @param {Query} [query] @returns {Promise<T>} */
export function get(path, query = {}) {
  return call(keyed(path, query), {})
}

/** @template T @param {string} method @param {string} path @param {object} [body] @returns {Promise<T>} */
export function send(method, path, body = {}) {
  return call(keyed(path), { method, headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) })
}

/** @template T @param {string} url @param {RequestInit} init @returns {Promise<T>} */
async function call(url, init) {
  const response = await fetch(url, init).catch(() => {
    throw new Refusal(0, 'the server does not answer')
  })
  /** @type {unknown} */
  const answer = await response.json()
  if (!response.ok) throw new Refusal(response.status, /** @type {{error: string}} */ (answer).error)
  return /** @type {T} */ (answer)
}

/** @param {unknown} error @returns {string} its message, as a sentence */
export function explain(error) {
  const message = error instanceof Error ? error.message : String(error)
  // A message may begin with the name of a setting, whose case matters.
  return message.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/[^.?]$/, '$&.')
}
