// Calls to the server. The cookie carries the token.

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

/** @template T @param {string} path @param {Query} [query] @returns {Promise<T>} */
export function get(path, query = {}) {
  return call(address(path, query), {})
}

/** @template T @param {string} method @param {string} path @param {object} [body] @returns {Promise<T>} */
export function send(method, path, body = {}) {
  return call(path, { method, headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) })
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
